import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

/** Serves a folder under /wuzi/, as a static host would. `alter` may change or add a file. */
export async function host(folder: string, alter = (_name: string, read: () => Buffer): Buffer | string => read()) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/wuzi/", "") || "index.html";
    try {
      const content = alter(name, () => readFileSync(join(folder, name)));
      response.setHeader("content-type", TYPES[extname(name)]).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  return {
    url: `http://127.0.0.1:${server.address().port}/wuzi/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
