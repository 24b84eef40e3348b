import { Dialog as Base } from "@base-ui/react/dialog";
import { type FormEvent, type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";

interface DialogProps {
  title: string;
  description: string;
  /** The label of the button that submits. Without one, the dialog only tells, and can be closed. */
  action?: string;
  wide?: boolean;
  /** Stands beside the rest, and scrolls on its own. */
  aside?: ReactNode;
  /** Stays in sight above the buttons, however long the rest is. */
  problem?: ReactNode;
  danger?: boolean;
  /** Starts with the focus on Cancel, because its first control would act at once. */
  cautious?: boolean;
  disabled?: boolean;
  /** A further button, after Cancel. */
  alternative?: ReactNode;
  onSubmit?: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A question that is open while it is mounted. The focus starts on its first field, or else on Cancel. */
export function Dialog(props: DialogProps): ReactNode {
  const { t } = useTranslation();
  const cancel = useRef<HTMLButtonElement>(null);
  function submit(event: FormEvent): void {
    event.preventDefault();
    event.stopPropagation();
    if (props.action && !props.disabled) props.onSubmit?.();
  }
  return (
    <Base.Root open onOpenChange={props.onClose} disablePointerDismissal>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-veil" />
        <Base.Popup
          initialFocus={props.cautious ? cancel : undefined}
          className={`fixed inset-x-0 top-[12vh] mx-auto max-w-[92vw] rounded-xl border border-edge bg-bg shadow-2xl outline-none ${props.aside ? "w-[1000px]" : props.wide ? "w-[680px]" : "w-[540px]"}`}
        >
          <form onSubmit={submit} className="flex max-h-[80vh] flex-col">
            <div className={`flex min-h-0 ${props.aside ? "h-[520px]" : ""}`}>
              <div className="min-w-0 flex-1 space-y-3 overflow-auto p-5 wrap-anywhere">
                <div>
                  <Base.Title className="text-[15px] font-semibold">{props.title}</Base.Title>
                  <Base.Description className="mt-1 text-dim">{props.description}</Base.Description>
                </div>
                {props.children}
              </div>
              {props.aside && (
                <div className="w-[46%] overflow-auto border-l p-5 [container-type:size]">{props.aside}</div>
              )}
            </div>
            {props.problem && <div className="border-t px-5 py-3">{props.problem}</div>}
            <div className="flex justify-end gap-2 rounded-b-xl border-t bg-side px-5 py-3">
              <Button ref={cancel} onClick={props.onClose}>
                {t(props.action ? "common.cancel" : "common.close")}
              </Button>
              {props.alternative}
              {props.action && (
                <Button type="submit" look={props.danger ? "danger" : "primary"} disabled={props.disabled}>
                  {props.action}
                </Button>
              )}
            </div>
          </form>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
