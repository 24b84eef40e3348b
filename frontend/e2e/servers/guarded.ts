import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Guarded {
  origin: string;
  /** The access tokens that it has issued. */
  tokens: string[];
  /** How often a browser came to the sign-in page. */
  visits: number;
  /** While true, the sign-in page does not send the browser back. */
  stalls: boolean;
  /** While true, the sign-in page says that the user has refused. */
  denies: boolean;
  /** The tokens that it was asked to revoke. */
  revoked: string[];
  /** Makes the tokens issued so far worthless. */
  revoke: () => void;
}

interface Options {
  /** The path that its metadata adds to the issuer, which then differs from the one that the server names. */
  issuerPath?: string;
  /** The email address in its ID tokens. Without one, it issues none. */
  who?: string;
  /** The status with which it answers a revocation. Without one, it offers none. */
  revocation?: number;
  /** Takes this key in place of a token, and has no OAuth at all. */
  key?: string;
}

type Reply = [status: number, body?: object, headers?: Record<string, string>];

const results: Record<string, object> = {
  initialize: {
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "guarded", version: "1" },
  },
  ping: {},
  "tools/list": { tools: [{ name: "whoami", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: "you are Ada" }] },
};

/** An ID token without a real signature, which is enough for a name that is only shown. */
function idToken(email: string): string {
  const parts = [{ alg: "none" }, { email }, {}];
  return parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
}

/** An MCP server at /mcp on loopback, with an authorization server of its own that grants every request. */
export async function serveGuarded({ issuerPath = "", who, revocation, key }: Options = {}): Promise<Guarded> {
  const valid = new Set<string>(key ? [key] : []);
  let challenge = "";

  function mcp(request: IncomingMessage, body: string): Reply {
    const { id, method } = JSON.parse(body || "{}");
    // Probes pass, so that it is a call which meets a revoked token.
    if (method !== "ping" && !valid.has(request.headers.authorization?.replace("Bearer ", "") ?? "")) {
      if (key) return [401, {}];
      return [401, {}, { "WWW-Authenticate": `Bearer resource_metadata="${guarded.origin}/resource"` }];
    }
    if (request.method !== "POST") return [405];
    if (id === undefined) return [202];
    const answer = method in results ? { result: results[method] } : { error: { code: -32601, message: "unknown" } };
    return [200, { jsonrpc: "2.0", id, ...answer }];
  }

  function authorize(query: URLSearchParams): Reply {
    guarded.visits++;
    if (guarded.stalls) return [200, {}];
    challenge = query.get("code_challenge") ?? "";
    const back = new URLSearchParams({ state: query.get("state") ?? "" });
    if (guarded.denies) back.set("error", "access_denied");
    else back.set("code", "granted");
    return [302, {}, { Location: `${query.get("redirect_uri")}?${back}` }];
  }

  function token(form: URLSearchParams): Reply {
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    if (proof !== challenge) return [400, { error: "invalid_grant" }];
    const issued = `token-${randomUUID()}`;
    valid.add(issued);
    guarded.tokens.push(issued);
    const identity = who && { id_token: idToken(who), scope: "tickets:read tickets:write" };
    return [200, { access_token: issued, token_type: "Bearer", expires_in: 3600, ...identity }];
  }

  function revoke(form: URLSearchParams, status: number): Reply {
    guarded.revoked.push(form.get("token") ?? "");
    return [status, {}];
  }

  function route(request: IncomingMessage, body: string): Reply {
    const { origin } = guarded;
    const { pathname, searchParams } = new URL(request.url ?? "", origin);
    if (pathname === "/mcp") return mcp(request, body);
    if (key) return [404];
    if (pathname === "/revoke" && revocation) return revoke(new URLSearchParams(body), revocation);
    if (pathname === "/authorize") return authorize(searchParams);
    if (pathname === "/token") return token(new URLSearchParams(body));
    if (pathname === "/register") return [201, { ...JSON.parse(body), client_id: "desk" }];
    if (pathname === "/resource") return [200, { resource: `${origin}/mcp`, authorization_servers: [origin] }];
    if (pathname !== "/.well-known/oauth-authorization-server") return [404];
    return [
      200,
      {
        issuer: origin + issuerPath,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        revocation_endpoint: revocation && `${origin}/revoke`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: ["none"],
      },
    ];
  }

  const server = createServer(async (request, response) => {
    const [status, body, headers] = route(request, await text(request));
    response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(body && JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const guarded: Guarded = {
    origin,
    tokens: [],
    visits: 0,
    stalls: false,
    denies: false,
    revoked: [],
    revoke: () => valid.clear(),
  };
  return guarded;
}
