/** What the content security policy asks of a style element made at run time. */
export const styleNonce: string = document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? "";
