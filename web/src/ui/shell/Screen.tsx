import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { t } from "../language";
import { Dialog } from "./Dialog";
import { Failures } from "./Failures";
import { NavBar, NavLinks } from "./Navigation";
import { PlayerMenu } from "./PlayerMenu";
import { SettingsForm } from "./SettingsForm";
import { StorageWarning } from "./StorageWarning";

interface Props {
  /** For the browser's tab. */
  title?: string;
  /** `page` scrolls. `stage` fits a board and its panel into the window. `study` is a board with more to read. */
  layout: "page" | "stage" | "study" | "home" | "place";
  nav?: ComponentChildren;
  /** This screen's own entries in the menu. */
  menu?(close: () => void): ComponentChildren;
  children: ComponentChildren;
}

let arrived = false;

/** The frame of every screen: the header, the menu and the main part. */
export function Screen({ title, layout, nav, menu, children }: Props) {
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const closeMenu = () => setMenuOpen(false);

  useEffect(() => {
    document.title = title ? `${title} · Omba` : "Omba";
  }, [title]);

  // A new screen starts at its top, for eyes and for a screen reader, as a new page would.
  useLayoutEffect(() => {
    if (arrived) main.current?.focus({ preventScroll: true });
    arrived = true;
    scrollTo(0, 0);
  }, []);

  return (
    <div class={`screen ${layout}`}>
      <header>
        <Link href="/" class="brand">
          Omba
        </Link>
        <nav>
          {nav}
          <NavLinks roomy />
          <Link href="/rules">{t("nav.rules")}</Link>
          {layout !== "stage" && layout !== "study" && !nav && <PlayerMenu />}
          <button type="button" class="quiet icon" aria-label={t("nav.menu")} onClick={() => setMenuOpen(true)}>
            <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
              <path d="M3 5h14M3 10h14M3 15h14" stroke="currentColor" stroke-width="1.8" stroke-linecap="round" />
            </svg>
          </button>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
        <Failures />
      </main>
      <NavBar />
      <StorageWarning />
      {menuOpen && (
        <Dialog title={t("nav.menu")} onClose={closeMenu}>
          {layout !== "home" && (
            <div class="menu-actions">
              <Link href="/" class="button">
                {t("nav.home")}
              </Link>
              {menu?.(closeMenu)}
            </div>
          )}
          <SettingsForm />
          {SITE && (
            <a class="button quiet" href="licences.txt">
              {t("offline.licences")}
            </a>
          )}
        </Dialog>
      )}
    </div>
  );
}
