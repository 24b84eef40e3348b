// Stands in for a person with a browser: "browser.mjs USER ADDRESS" fills in the provider's login and consent pages.
const [user, firstAddress] = process.argv.slice(2);
const cookies = new Map();

// open follows redirects itself, because fetch would drop the cookies that they set.
async function open(address, form) {
  const response = await fetch(address, {
    method: form ? "POST" : "GET",
    body: form,
    headers: { cookie: [...cookies.values()].join("; ") },
    redirect: "manual",
  });
  for (const header of response.headers.getSetCookie()) {
    const [cookie] = header.split(";");
    const [name] = cookie.split("=");
    cookies.set(name, cookie);
  }
  const next = response.headers.get("location");
  return next ? open(new URL(next, address)) : response.text();
}

let page = await open(firstAddress);
for (const prompt of ["login", "consent"]) {
  const [, action] = page.match(/<form [^>]*action="([^"]+)"/);
  const form = new URLSearchParams({ prompt, login: user, password: "any" });
  page = await open(new URL(action, firstAddress), form);
}
