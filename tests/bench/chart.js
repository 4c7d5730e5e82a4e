const [LABELS, PANEL, BAR, ROW] = [190, 340, 250, 24];

/** Bar charts in two columns, each with its own linear scale. A panel is `{ title, bars: [{ label, value, text }] }`. */
export function chart(panels) {
  const height = 44 + panels[0].bars.length * ROW;
  const drawn = panels.flatMap(({ title, bars }, index) => {
    const [left, top] = [LABELS + (index % 2) * PANEL, 26 + (index >> 1) * height];
    const most = Math.max(...bars.map(({ value }) => value));
    const rows = bars.map(({ label, value, text }, row) => {
      const [y, width] = [top + 12 + row * ROW, Math.max(2, Math.round((BAR * value) / most))];
      const name = index % 2 ? "" : `<text x="${left - 8}" y="${y + 13}" text-anchor="end">${label}</text>`;
      const bar = `<rect x="${left}" y="${y}" width="${width}" height="17" rx="2" fill="${row ? "#9ca3af" : "#3b4fd8"}"/>`;
      return `${name}${bar}<text x="${left + width + 6}" y="${y + 13}">${text}</text>`;
    });
    return [`<text x="${left}" y="${top}" font-weight="bold">${title}</text>`, ...rows];
  });
  const size = `width="${LABELS + 2 * PANEL}" height="${Math.ceil(panels.length / 2) * height + 8}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1f2937">
<title>Tokens and time for one step</title>
<rect ${size} fill="#fff"/>
${drawn.join("\n")}
</svg>
`;
}
