import { useEffect, useState } from "preact/hooks";
import { progress } from "../../data/storage/values/progress";
import { spokenLanguage } from "../../ui/language";

const MOST_REMEMBERED = 60;

/** A day of this device's calendar, as addresses write it. */
const written = (day: Date) =>
  new Date(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate())).toISOString().slice(0, 10);

export const today = () => written(new Date());

/** Today's date, for a screen that may stay open overnight. A timer for midnight would be late after the device slept. */
export function useToday(): string {
  const [day, setDay] = useState(today);
  useEffect(() => {
    const timer = setInterval(() => setDay(today()), 1000);
    return () => clearInterval(timer);
  }, []);
  return day;
}

export const inWords = (date: string) =>
  new Date(date).toLocaleDateString(spokenLanguage.value, { dateStyle: "long", timeZone: "UTC" });

export const isSolved = (date: string) => Boolean(progress.value.days?.includes(date));

export const noteSolved = (date: string) =>
  progress.update((old) => ({ ...old, days: [...new Set(old.days).add(date)].slice(-MOST_REMEMBERED) }));

export const isRevealed = (date: string) => Boolean(progress.value.revealed?.includes(date));

export const noteRevealed = (date: string) =>
  progress.update((old) => ({ ...old, revealed: [...new Set(old.revealed).add(date)].slice(-MOST_REMEMBERED) }));

/** How many of the days since Monday have had their puzzle solved. */
export function solvedThisWeek(): number {
  const monday = new Date();
  monday.setDate(monday.getDate() - ((monday.getDay() + 6) % 7));
  return progress.value.days?.filter((date) => written(monday) <= date && date <= today()).length ?? 0;
}
