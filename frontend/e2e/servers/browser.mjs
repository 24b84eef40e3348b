// Stands in for the user's browser: it visits a loopback address and follows its redirects.
const address = new URL(process.argv[2]);
if (address.hostname === "127.0.0.1") await fetch(address);
