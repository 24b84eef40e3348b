import { ChevronDown } from "lucide-react";
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useLayoutEffect,
  useRef,
} from "react";
import { sentence } from "../locales/format";
import { useComposedText } from "./composition";
import { withEdit, withLineFeeds } from "./lineEnds";

/** Keeps the webview from changing or remembering what is typed. */
export const verbatim = { spellCheck: false, autoCorrect: "off", autoCapitalize: "off", autoComplete: "off" };

/**
 * Takes the caret out of a field that is about to be removed. With a screen reader attached, WebKitGTK's page process
 * crashes on losing a field that has the caret from a form whose text is Chinese.
 */
function useFieldRef<Field extends HTMLElement>(): RefObject<Field | null> {
  const ref = useRef<Field>(null);
  useLayoutEffect(() => {
    const field = ref.current;
    return () => {
      if (document.activeElement === field) getSelection()?.removeAllRanges();
    };
  }, []);
  return ref;
}

interface TextProps {
  value: string;
  onText: (text: string) => void;
}

export function Input({ value, onText, className = "mono", ...props }: ComponentProps<"input"> & TextProps): ReactNode {
  return (
    <input
      {...verbatim}
      ref={useFieldRef<HTMLInputElement>()}
      className={`control ${className}`}
      {...useComposedText(value, onText)}
      {...props}
    />
  );
}

interface TextAreaProps extends ComponentProps<"textarea"> {
  concealed?: boolean;
  /** Enter submits the form, as in a one-line field. Line breaks are pasted, or typed with Shift. */
  enterSubmits?: boolean;
}

/** Submits the form when Enter is pressed in a text area. It can also listen on an element around several. */
export function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || !(event.target instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  if (!event.repeat) event.target.form?.requestSubmit();
}

/** Looks like a one-line field, keeps line breaks and grows with its text. */
export function TextArea({ value, onText, concealed, enterSubmits, ...props }: TextAreaProps & TextProps): ReactNode {
  const ref = useFieldRef<HTMLTextAreaElement>();
  const text = useComposedText(withLineFeeds(value), (edited) => onText(withEdit(value, edited)));
  useLayoutEffect(() => {
    const area = ref.current;
    if (!area) return;
    area.style.height = "";
    if (text.value) area.style.height = `${area.scrollHeight + 2}px`;
  }, [text.value]);
  return (
    <textarea
      {...verbatim}
      ref={ref}
      rows={1}
      className={`control mono resize-none placeholder-shown:overflow-hidden placeholder-shown:whitespace-nowrap ${concealed ? "concealed max-h-20" : "max-h-60"}`}
      {...text}
      onKeyDown={enterSubmits ? submitOnEnter : undefined}
      {...props}
    />
  );
}

export function Select({ className = "", ...props }: ComponentProps<"select">): ReactNode {
  return (
    <div className="relative min-w-0">
      <select className={`control appearance-none truncate pr-7 ${className}`} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-dim" />
    </div>
  );
}

export function FieldError({ id, message }: { id?: string; message: string | undefined }): ReactNode {
  if (!message) return null;
  return (
    <p id={id} role="alert" className="mt-0.5 text-xs wrap-anywhere whitespace-pre-line text-bad">
      {sentence(message)}
    </p>
  );
}
