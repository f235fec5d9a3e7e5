import href from "./classroom.css?url";

/** Every visitor fetches the imported styles. These are fetched only by those who need them. */
export const Styles = () => <link rel="stylesheet" href={href} />;
