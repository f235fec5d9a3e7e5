import { useEffect, useRef, useState } from "preact/hooks";
import { type Export, exportEvent } from "../../data/api/events";
import { saveFile } from "../../data/files";
import { megabytes } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";

type Props = { id: string; token: string; file: Export; label: string };

/** Saves one of an event's files. It shows how much has come, and stops the download when it leaves the screen. */
export function SaveExport({ id, token, file, label }: Props) {
  const task = useTask();
  const [bytes, setBytes] = useState(0);
  const left = useRef(new AbortController()).current;
  useEffect(() => () => left.abort(), []);
  const save = () =>
    task.run(async () => {
      const download = exportEvent(id, token, file, left.signal, (received) => {
        task.advanced();
        setBytes(received);
      });
      await saveFile(`omba-${id}-${file}`, await download.finally(() => setBytes(0)));
    });

  return (
    <>
      <PanelButton onClick={!task.busy && save}>{bytes ? `${label} · ${megabytes(bytes)}` : label}</PanelButton>
      {task.trouble && <ErrorMessage>{task.trouble}</ErrorMessage>}
    </>
  );
}
