/** Whether this is the site that `make site` builds, with Python in it, and not the wheel's page. */
declare const SITE: boolean;

/** Its package exports no types for this entry, which has only side effects. */
declare module "fake-indexeddb/auto";
