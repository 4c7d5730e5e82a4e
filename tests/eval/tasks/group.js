export const group = (app, group, list) => list.map((task) => ({ app, group, ...task }));
