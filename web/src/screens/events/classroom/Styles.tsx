import href from "./classroom.css?url";

/** Every imported style goes into the first screen's one sheet. These are fetched only by those who need them. */
export const Styles = () => <link rel="stylesheet" href={href} />;
