import type { Square } from "../../../data/api/types";
import { readPosition } from "../../../data/position";
import { goBack } from "../../../data/storage/historyState";
import { Die } from "../../../ui/board/Die";
import { type Marks, Picture } from "../../../ui/board/Picture";
import type { Path } from "../../../ui/board/Route";
import { t } from "../../../ui/language";
import { Screen } from "../../../ui/shell/Screen";
import examples from "./examples.json";
import "./rules.css";

const OPTIONS = ["cubes", "reroll", "anyEntrance"] as const;

interface Example {
  position: string;
  roll: number;
  path?: Path;
}

function Rule({ name }: { name: keyof typeof examples }) {
  const { position, roll, path } = examples[name] as Example;
  const marks: Marks = path
    ? { path, lit: [path.route.at(-1)?.square as Square], chosen: path.origin ?? "reserve" }
    : {};
  return (
    <section class="card rule">
      <div class="column">
        <h2>{t(`rules.${name}.title`)}</h2>
        <p>{t(`rules.${name}.text`)}</p>
      </div>
      <figure>
        <Picture position={readPosition(position)} {...marks} />
        <figcaption>
          <Die face={roll} struck={!path} />
          {t(`rules.${name}.caption`)}
        </figcaption>
      </figure>
    </section>
  );
}

export function Rules() {
  const back = (
    <button type="button" class="main" onClick={() => goBack("/")}>
      {t("nav.back")}
    </button>
  );
  return (
    <Screen layout="page" title={t("rules.title")}>
      <h1>{t("rules.title")}</h1>
      <p>{t("rules.aim")}</p>
      {(Object.keys(examples) as (keyof typeof examples)[]).map((name) => (
        <Rule key={name} name={name} />
      ))}
      <section class="column">
        <h2>{t("rules.options.title")}</h2>
        <p>{t("rules.options.text")}</p>
        {OPTIONS.map((option) => (
          <p key={option}>
            <b>{t(`option.${option}`)}.</b> {t(`option.${option}.detail`)}
          </p>
        ))}
      </section>
      {(["faces", "keyboard", "readings", "credit"] as const).map((name) => (
        <section key={name} class="column">
          <h2>{t(`rules.${name}.title`)}</h2>
          <p>{t(`rules.${name}.text`)}</p>
        </section>
      ))}
      <div class="rules-back">{back}</div>
    </Screen>
  );
}
