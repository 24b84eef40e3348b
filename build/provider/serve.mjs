// Serves oidc-provider, and an SDK server that accepts only its tokens. Both listen on free ports of 127.0.0.1.
import { once } from "node:events";
import { createServer } from "node:http";
import { InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import Provider, { errors } from "oidc-provider";

// The MCP server is a client of the provider too, so that it may ask about tokens.
const serverClient = { client_id: "mcp-server", client_secret: "secret-of-the-mcp-server" };
const hour = 3600;

async function listen() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  return { listener, origin: `http://127.0.0.1:${listener.address().port}` };
}

function newProvider(issuer, resource) {
  function getResourceServerInfo(_context, wanted) {
    if (wanted !== resource) {
      throw new errors.InvalidTarget();
    }
    return { scope: "tools", audience: resource, accessTokenFormat: "opaque" };
  }
  return new Provider(issuer, {
    clients: [{ ...serverClient, grant_types: [], response_types: [], redirect_uris: [] }],
    cookies: { keys: ["key-of-the-cookies"] },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    scopes: ["openid", "offline_access", "tools"],
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: { AccessToken: 60, IdToken: hour, RefreshToken: hour, Grant: hour, Session: hour, Interaction: hour },
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      introspection: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: { enabled: true, getResourceServerInfo },
    },
  });
}

// newApp returns the MCP server. Its one tool says whose token the call came with.
function newApp(issuer, resource, introspect) {
  async function verifyAccessToken(token) {
    const about = await introspect(token);
    if (!about.active || about.aud !== resource) {
      throw new InvalidTokenError("the token is not valid here");
    }
    const scopes = about.scope.split(" ");
    return { token, scopes, clientId: about.client_id, expiresAt: about.exp, extra: { user: about.sub } };
  }
  const metadata = new URL("/.well-known/oauth-protected-resource/mcp", resource);
  const app = createMcpExpressApp();
  app.get(metadata.pathname, (_request, response) => {
    response.json({ resource, authorization_servers: [issuer], scopes_supported: ["openid", "tools"] });
  });
  app.use("/mcp", requireBearerAuth({ verifier: { verifyAccessToken }, resourceMetadataUrl: metadata.href }));
  app.post("/mcp", async (request, response) => {
    const server = new McpServer({ name: "guarded", version: "1.0.0" });
    server.registerTool("whoami", { description: "Names the user." }, ({ authInfo }) => ({
      content: [{ type: "text", text: authInfo.extra.user }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
  app.all("/mcp", (_request, response) => response.sendStatus(405));
  return app;
}

// serve starts both, and returns the server's URL with what a test needs to know of the provider.
export async function serve() {
  const front = await listen();
  const back = await listen();
  const issuer = front.origin;
  const url = `${back.origin}/mcp`;
  const provider = newProvider(issuer, url);

  // These are the token endpoint's answers, oldest first, and its reasons for refusing.
  const issued = [];
  const refusals = [];
  provider.on("grant.success", ({ oidc, body }) => {
    issued.push({ user: oidc.account.accountId, grantType: oidc.params.grant_type, ...body });
  });
  provider.on("grant.error", (_context, error) => refusals.push(error.error_detail ?? error.message));

  async function introspect(token) {
    const body = new URLSearchParams({ ...serverClient, token });
    const response = await fetch(`${issuer}/token/introspection`, { method: "POST", body });
    return response.json();
  }

  // This ends the access tokens at once, so that no test has to wait for the clock.
  async function endAccessTokens() {
    for (const answer of issued) {
      const token = await provider.AccessToken.find(answer.access_token);
      await token?.destroy();
    }
  }

  function close() {
    for (const { listener } of [front, back]) {
      listener.close();
      listener.closeAllConnections();
    }
  }

  front.listener.on("request", provider.callback());
  back.listener.on("request", newApp(issuer, url, introspect));
  return { url, issuer, issued, refusals, introspect, endAccessTokens, close };
}
