import { useState } from "preact/hooks";
import { useHistoryState } from "../../data/storage/historyState";
import { bot, friend, MOST_CUBES, type Plan, type Player, person, plans } from "../../data/storage/values/plans";
import { player, players } from "../../data/storage/values/players";
import { PatienceChoice } from "../../shared/setup/PatienceChoice";
import { PlayerRow } from "../../shared/setup/PlayerRow";
import { allHere, lineupOf, seatsFor, startGame, withChange, withProfile } from "../../shared/setup/plan";
import { Tally } from "../../shared/setup/Tally";
import { seatOption } from "../../ui/board/Cube";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { ErrorMessage, OneOf, Toggle } from "../../ui/shell/fields";
import { Notice } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import "../../shared/setup/setup.css";

const MATCHES = [0, 2, 3, 5];

const isPurpose = (name: string): name is keyof typeof plans => Object.hasOwn(plans, name);

export function Setup({ purpose }: { purpose: string }) {
  return isPurpose(purpose) ? <PlanForm purpose={purpose} /> : <Notice title={t("nav.noPage")} />;
}

function PlanForm({ purpose }: { purpose: keyof typeof plans }) {
  const task = useTask();
  const [plan, setPlan] = useHistoryState("plan", plans[purpose].value);
  // Only at first, so that the options don't collapse while the player is resetting them.
  const [unusual] = useState(plan.cubes !== 3 || plan.anyEntrance || plan.realDie || plan.hints);
  function change(changes: Partial<Plan>) {
    const changed = { ...plan, ...changes };
    setPlan(changed);
    plans[purpose].update(() => changed);
  }
  const seats = seatsFor(plan.players.length);
  const seated = plan.players.map((it) => withProfile(it));
  const isTogether = seated.filter(({ kind }) => kind === "here").length > 1;
  const offered = players.value.length > 1 || (isTogether && player.value.name) ? players.value : [];
  const mostCubes = (players: number) => Math.floor(MOST_CUBES / players);

  function seatPlayers(count: number) {
    const newcomer =
      purpose === "computer"
        ? { ...bot, level: plan.players.at(-1)?.level ?? bot.level }
        : purpose === "friends"
          ? friend
          : person;
    change({
      players: Array.from({ length: count }, (_, index) => plan.players[index] ?? newcomer),
      first: plan.first === "random" || plan.first < count ? plan.first : 0,
      cubes: Math.min(plan.cubes, mostCubes(count)),
    });
  }

  function start(event: Event) {
    event.preventDefault();
    task.run(() => startGame(plan));
  }

  const starter = (index: Plan["first"]) => {
    const seat = index === "random" ? undefined : seats[index];
    return seat ? seatOption(seat, seatLabel(seat)) : t("setup.first.random");
  };

  return (
    <Screen layout="page" title={t(`setup.title.${purpose}`)}>
      <h1>{t(`setup.title.${purpose}`)}</h1>
      <form class="setup" onSubmit={start}>
        <OneOf
          label={t("setup.players")}
          options={[2, 3, 4]}
          value={seats.length}
          name={String}
          onChange={seatPlayers}
        />
        <div class="column">
          {seats.map((seat, index) => (
            <PlayerRow
              key={seat}
              seat={seat}
              player={seated[index] as Player}
              offered={offered}
              onChange={(changes) => change({ players: withChange(seated, index, changes) })}
            />
          ))}
        </div>
        <OneOf
          label={t("setup.match")}
          options={MATCHES}
          value={plan.match}
          name={(wins) => (wins ? String(wins) : t("setup.match.single"))}
          onChange={(match) => change({ match })}
        />
        <OneOf<Plan["first"]>
          label={t("setup.first")}
          options={[...seats.keys(), "random"]}
          value={plan.first}
          name={starter}
          onChange={(first) => change({ first })}
        />
        {!allHere(seated) && <PatienceChoice plan={plan} onChange={change} />}
        <Toggle
          label={t("option.reroll")}
          detail={t("option.reroll.detail")}
          value={plan.reroll}
          onChange={(reroll) => change({ reroll })}
        />
        <details class="card" open={unusual}>
          <summary>{t("setup.options")}</summary>
          <OneOf
            label={t("option.cubes")}
            options={Array.from({ length: mostCubes(seats.length) }, (_, index) => index + 1)}
            value={plan.cubes}
            name={String}
            onChange={(cubes) => change({ cubes })}
          />
          <small>{t("option.cubes.detail")}</small>
          {(["anyEntrance", allHere(seated) ? "realDie" : "hints"] as const).map((option) => (
            <Toggle
              key={option}
              label={t(`option.${option}`)}
              detail={t(`option.${option}.detail`)}
              value={plan[option]}
              onChange={(value) => change({ [option]: value })}
            />
          ))}
        </details>
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <button type="submit" class="main">
          {t(allHere(seated) ? "setup.start" : "setup.invite")}
        </button>
      </form>
      {isTogether && <Tally players={lineupOf(plan)} />}
    </Screen>
  );
}
