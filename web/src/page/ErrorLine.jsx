/**
 * The Errors table's bold column in one line, for a phone, where the table is out of sight.
 * @param {{results: import("../scene.js").Block[]}} props
 */
export function ErrorLine({ results }) {
  const table = results
    .flatMap((block) => (block.type === "Group" ? block.blocks : []))
    .find((block) => block.type === "Table" && block.name === "Errors");
  if (table?.type !== "Table" || !table.rows.length) return null;
  const rows = [...table.rows, table.footer].filter((row) => row.length);
  const column = table.header.findIndex((_, k) => rows.some((row) => row[k].strong));
  // The best possible error is left out if a rule has just shown it.
  const best = table.footer[column]?.text;
  const shown = table.rows.some((row) => row[column]?.text === best) ? table.rows : rows;
  return (
    <p class="error-line">
      {column > 0 && `${table.header[column].text} error:`}
      {shown.map((row, k) => (
        <span key={k}>
          {row[0].control?.name ?? row[0].text} <b>{row[column]?.text ?? "…"}</b>
        </span>
      ))}
    </p>
  );
}
