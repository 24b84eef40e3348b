import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";

interface ApplyOptions<Request, Result> {
  apply: (request: Request) => Promise<Result>;
  /** Closes the dialog. */
  onDone: (result: Result, request: Request) => unknown;
  /** Is called after a failure, as the preview on the screen may no longer hold. */
  previewAgain: () => Promise<unknown>;
}

interface Apply<Request> {
  start: (request: Request) => void;
  /** Is true from the start until the change has failed and the new preview is there. */
  isBusy: boolean;
  error: unknown;
  /** The request that was last started. */
  request: Request | undefined;
  /** Forgets the error. */
  reset: () => void;
}

/** Applies a change that the user has previewed. It does so once, however often it is started, unless it fails. */
export function useApply<Request, Result>(options: ApplyOptions<Request, Result>): Apply<Request> {
  // A second click can come before the button is drawn as disabled.
  const isStarted = useRef(false);
  const mutation = useMutation({
    mutationFn: (request: Request) => options.apply(request),
    onSuccess: (result, request) => options.onDone(result, request),
    onError: async () => {
      await options.previewAgain();
      isStarted.current = false;
    },
  });
  function start(request: Request): void {
    if (isStarted.current) return;
    isStarted.current = true;
    mutation.mutate(request);
  }
  function reset(): void {
    if (mutation.isError) mutation.reset();
  }
  const isBusy = mutation.isPending || mutation.isSuccess;
  return { start, reset, isBusy, error: mutation.error, request: mutation.variables };
}
