const option = (label, at) => ({ label, value: `v${at}` });

export const TEAMS = ["Legal affairs", "Legal", "Sales", "Support"].map(option);
export const CITIES = Array.from({ length: 120 }, (_, at) => `City ${at}`).map(option);

/** Options that only a server knows. */
export async function findPeople(text) {
  await fetch("/api?ms=120");
  return ["Ada Byron", "Ada King", "Grace Hopper"]
    .map(option)
    .filter(({ label }) => text && label.includes(text));
}
