export const resultsIn = ({ messages }) => messages.filter(({ role }) => role === "tool");
