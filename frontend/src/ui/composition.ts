import { type ChangeEvent, type SyntheticEvent, useState } from "react";

/** WebKit ends a composition before the key that ended it arrives, which then has this code alone to tell by. */
const composingKey = 229;

/**
 * Hides the keys that an input method takes from every handler in the page, those of libraries included.
 * It has to be called before anything else listens on the window.
 */
export function leaveKeysToInputMethods(): void {
  const hide = (event: KeyboardEvent) => {
    if (event.isComposing || event.keyCode === composingKey) event.stopImmediatePropagation();
  };
  window.addEventListener("keydown", hide, true);
}

type Field = HTMLInputElement | HTMLTextAreaElement;

interface TextBinding {
  value: string;
  onChange: (event: ChangeEvent<Field>) => void;
  onCompositionStart: (event: SyntheticEvent<Field>) => void;
  onCompositionEnd: (event: SyntheticEvent<Field>) => void;
  onBlurCapture: (event: SyntheticEvent<Field>) => void;
}

/**
 * The attributes of a controlled text field. What is being composed stays in the field, and is reported once it is
 * chosen: an owner that trimmed or refused it would end the composition, and a filter would search for its spelling.
 */
export function useComposedText(value: string, onText: (text: string) => void): TextBinding {
  const [composing, setComposing] = useState<string>();
  function finish({ currentTarget }: SyntheticEvent<Field>): void {
    if (composing === undefined) return;
    setComposing(undefined);
    if (currentTarget.value !== value) onText(currentTarget.value);
  }
  return {
    value: composing ?? value,
    onChange: ({ target }) => (composing === undefined ? onText : setComposing)(target.value),
    onCompositionStart: ({ currentTarget }) => setComposing(currentTarget.value),
    onCompositionEnd: finish,
    onBlurCapture: finish,
  };
}
