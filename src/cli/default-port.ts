/** Fixed, since the browser keeps saved work for one origin, port included. It spells ODDC on a telephone. */
export const DEFAULT_PORT = 6332;
