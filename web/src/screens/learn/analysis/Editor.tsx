import { useState } from "preact/hooks";
import { ask } from "../../../data/api/host";
import type { Seat, Square } from "../../../data/api/types";
import { useAnswer } from "../../../data/api/useAnswer";
import { EMPTY, type Position, readPosition, SEATS, writePosition } from "../../../data/position";
import { useHistoryState } from "../../../data/storage/historyState";
import { MOST_CUBES } from "../../../data/storage/values/plans";
import { Board } from "../../../ui/board/Board";
import { SeatMark, seatOption } from "../../../ui/board/Cube";
import { seatLabel } from "../../../ui/board/words";
import { explain, t } from "../../../ui/language";
import { announce } from "../../../ui/shell/Announcer";
import { PanelButton } from "../../../ui/shell/buttons";
import { ErrorMessage, OneOf, Toggle } from "../../../ui/shell/fields";

const OPTIONS = { reroll: "reroll", anyEntrance: "any-entrance" } as const;
const CUBE_COUNTS = [1, 2, 3, 4, 5, 6];

interface Props {
  initial: string;
  onDone(position: string): void;
  onCancel(): void;
}

/** Sets up any position, by tapping or by typing. The server says what is wrong with an impossible one. */
export function Editor({ initial, onDone, onCancel }: Props) {
  const [{ text, drawn }, setDraft] = useHistoryState<{ text: string; drawn?: Position }>("draft", { text: initial });
  const [tool, setTool] = useHistoryState<Seat | "remove">("tool", "S");
  const { value: checked, refusal } = useAnswer(text, (position) => ask("outlook", { position }));
  // Typed text is drawn once the server has read it. Until then the last board stays.
  const [position, setPosition] = useState(readPosition(EMPTY));
  const latest = drawn ?? (checked && readPosition(checked.position));
  if (latest && writePosition(latest) !== writePosition(position)) setPosition(latest);

  function change(changes: Partial<Position>) {
    const next = { ...position, ...changes };
    setDraft({ text: writePosition(next), drawn: next });
  }

  function tap(square: Square) {
    const old = position.stacks[square];
    const stack = tool === "remove" ? old.slice(0, -1) : [...old, tool].slice(0, MOST_CUBES);
    // A seat's first cube brings it into the game, which is nearly always what is meant.
    const newcomer = tool !== "remove" && !Object.values(position.stacks).flat().includes(tool);
    const seats = SEATS.filter((seat) => position.seats.includes(seat) || (newcomer && seat === tool));
    change({ stacks: { ...position.stacks, [square]: stack }, seats });
    announce(t("board.square", { square, height: stack.length, owners: stack.map(seatLabel).reverse().join(", ") }));
  }

  function setIn(seat: Seat, isIn: boolean) {
    const seats = SEATS.filter((it) => (it === seat ? isIn : position.seats.includes(it)));
    if (seats[0]) change({ seats, turn: seats.includes(position.turn) ? position.turn : seats[0] });
  }

  return (
    <>
      <div class="above">
        <OneOf<typeof tool>
          label={t(tool === "remove" ? "editor.tool.remove" : "editor.tool")}
          options={[...SEATS, "remove"]}
          value={tool}
          name={(it) => (it === "remove" ? t("editor.remove") : seatOption(it, seatLabel(it)))}
          onChange={setTool}
        />
      </div>
      <Board position={position} onTap={(spot) => (spot === "reserve" ? setTool(position.turn) : tap(spot))} />
      <div class="aside column">
        <OneOf
          label={t("option.cubes")}
          options={CUBE_COUNTS}
          value={position.cubes}
          name={String}
          onChange={(cubes) => change({ cubes })}
        />

        <OneOf
          label={t("editor.turn")}
          options={position.seats}
          value={position.turn}
          name={(seat) => seatOption(seat, seatLabel(seat))}
          onChange={(turn) => change({ turn })}
        />
        <fieldset class="still-in">
          <legend>{t("editor.seats")}</legend>
          {SEATS.map((seat) => (
            <label key={seat} class="toggle">
              <SeatMark seat={seat} />
              <input
                type="checkbox"
                aria-label={seatLabel(seat)}
                checked={position.seats.includes(seat)}
                onChange={(event) => setIn(seat, event.currentTarget.checked)}
              />
            </label>
          ))}
        </fieldset>

        {(["reroll", "anyEntrance"] as const).map((option) => (
          <Toggle
            key={option}
            label={t(`option.${option}`)}
            value={position.options.includes(OPTIONS[option])}
            onChange={(on) =>
              change({
                options: Object.values(OPTIONS).filter((it) =>
                  it === OPTIONS[option] ? on : position.options.includes(it),
                ),
              })
            }
          />
        ))}
        <label class="field">
          {t("editor.text")}
          <input
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            maxLength={200}
            value={text}
            onInput={(event) => setDraft({ text: event.currentTarget.value })}
          />
        </label>
        <div class="pinned column">
          <ErrorMessage>{refusal && explain(refusal)}</ErrorMessage>
          <div class="buttons">
            <PanelButton onClick={onCancel}>{t("nav.cancel")}</PanelButton>
            <PanelButton onClick={() => change({ stacks: readPosition(EMPTY).stacks })}>
              {t("editor.clear")}
            </PanelButton>
            <PanelButton main onClick={checked && (() => onDone(checked.position))}>
              {t("analysis.open")}
            </PanelButton>
          </div>
        </div>
      </div>
    </>
  );
}
