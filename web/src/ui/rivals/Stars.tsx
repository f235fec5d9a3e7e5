import { t } from "../language";
import "./rivals.css";

/** A rival's three stars, each as wide as `--star`. */
export function Stars({ earned = [] }: { earned?: readonly boolean[] }) {
  return (
    <span class="stars" role="img" aria-label={t("rival.stars", { count: earned.filter(Boolean).length })}>
      {[0, 1, 2].map((star) => (
        <svg key={star} class={earned[star] ? "earned" : undefined} viewBox="0 0 24 24" aria-hidden="true">
          <path d="m12 2 3 6.6 7.2.8-5.4 4.9 1.5 7.1-6.3-3.6-6.3 3.6 1.5-7.1L1.8 9.4 9 8.6z" />
        </svg>
      ))}
    </span>
  );
}
