import { useEffect, useEffectEvent, useState } from "react";
import { backend } from "../../api/backend";
import { useRoute } from "../../app/route";
import type { Rewrite } from "../../editor/CodeEditor";
import { useAttempt } from "../../ui/Toasts";

/** Mends the editor's text once each time that its route asks for it, and returns the latest such edit. */
export function useMend(text: string, asked: boolean): Rewrite | undefined {
  const [route, go] = useRoute();
  const attempt = useAttempt();
  const [rewrite, setRewrite] = useState<Rewrite>();
  const mend = useEffectEvent(() => {
    if (route.screen === "file") go({ ...route, mend: false });
    attempt(backend.MendText(text).then((after) => setRewrite({ before: text, after })));
  });
  useEffect(() => {
    if (asked) mend();
  }, [asked]);
  return rewrite;
}
