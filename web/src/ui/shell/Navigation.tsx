import { Link, useLocation } from "wouter-preact";
import { t } from "../language";
import "./navigation.css";

const PLACES = [
  ["/", "nav.play", /^\/($|rivals|together)/],
  ["/learn", "nav.learn", /^\/learn/],
  ["/progress", "nav.progress", /^\/(progress|games$)/],
] as const;

/** Links to the main screens. A wide window has them in the header. */
export function NavLinks({ roomy }: { roomy?: boolean }) {
  const [location] = useLocation();
  return (
    <>
      {PLACES.map(([path, name, within]) => (
        <Link
          key={path}
          href={path}
          class={roomy ? "roomy" : undefined}
          aria-current={within.test(location) || undefined}
        >
          {t(name)}
        </Link>
      ))}
    </>
  );
}

/** A narrow one has them at its foot, while the player is in one of them. */
export function NavBar() {
  const [location] = useLocation();
  if (!PLACES.some(([, , within]) => within.test(location))) return null;
  return (
    <nav class="place-bar" aria-label={t("nav.places")}>
      <NavLinks />
    </nav>
  );
}
