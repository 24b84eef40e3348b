import { t } from "i18next";
import { Bug } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Layout";

interface State {
  message?: string;
}

/** Keeps a fault in one view from taking the window, and its drafts, with it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: String(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Empty icon={<Bug />} title={t("common.crashed")} text={this.state.message}>
        <Button onClick={() => this.setState({ message: undefined })}>{t("common.tryAgain")}</Button>
      </Empty>
    );
  }
}
