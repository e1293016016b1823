// Turns the board's JSX straight into SVG elements. The build puts this in place of Preact's runtime,
// so that the script that the program embeds holds no code but our own.

type Props = { children?: unknown } & Record<string, unknown>;

export function jsx(type: string | ((props: Props) => unknown), props: Props): unknown {
  if (typeof type !== "string") return type(props);
  const { children, ...attributes } = props;
  const element = document.createElementNS("http://www.w3.org/2000/svg", type);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...([children].flat(Number.POSITIVE_INFINITY).filter(Boolean) as (Node | string)[]));
  return element;
}

export const jsxs = jsx;

export function Fragment({ children }: Props): unknown {
  return children;
}
