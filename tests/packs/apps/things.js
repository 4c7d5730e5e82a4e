const KINDS = "lamp kettle ladder cable router printer scanner monitor keyboard charger".split(" ");
const COLOURS = "Red Green Blue Black White Grey".split(" ");

/** Sixty names, which fill more than two pages of each app's lists. */
export const THINGS = COLOURS.flatMap((colour) => KINDS.map((kind) => `${colour} ${kind}`));
