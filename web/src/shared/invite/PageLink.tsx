import { hasServer, root } from "../../data/api/client";
import { fetchInvite } from "../../data/api/friends";
import { useAnswer } from "../../data/api/useAnswer";
import { CopyField } from "../../ui/shell/CopyField";

/** A link to one of the page's screens, at the address that invitations use, or else at this browser's. */
export function usePageLink(path: string): string {
  const invite = useAnswer(hasServer ? "invite" : undefined, () => fetchInvite().catch(() => undefined)).value;
  return `${invite?.urls[0] ?? `${root}/`}#${path}`;
}

export const PageLink = ({ label, path }: { label: string; path: string }) => (
  <CopyField label={label} text={usePageLink(path)} />
);
