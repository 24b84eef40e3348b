// Loaded before the suite, to keep its servers on loopback and to let it start on Node 20.
import fs from "node:fs";
import { register } from "node:module";
import net from "node:net";

// Passing a host to listen() would make it asynchronous, which the suite does not expect.
const bind = net.Server.prototype._listen2;
net.Server.prototype._listen2 = function (address, port, family, ...rest) {
  return bind.call(this, address ?? "127.0.0.1", port, address ? family : 4, ...rest);
};

// The suite imports fs.globSync for commands that are not run here.
if (!fs.globSync) {
  const source = (text) => `data:text/javascript,${encodeURIComponent(text)}`;
  const padded = source('export * from "node:fs"; export { default } from "node:fs"; export const globSync = null;');
  register(
    source(`export const resolve = (name, context, next) =>
      /^(node:)?fs$/.test(name) && context.parentURL.startsWith("file:")
        ? { url: ${JSON.stringify(padded)}, shortCircuit: true }
        : next(name, context);`),
  );
}
