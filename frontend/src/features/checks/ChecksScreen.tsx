import { useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import { backend, type servers } from "../../api/backend";
import { toFault } from "../../api/fault";
import { queries } from "../../api/queries";
import { useGo } from "../../app/route";
import { Button } from "../../ui/Button";
import { FaultView } from "../../ui/FaultView";
import { Empty, Header } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { Panes } from "../../ui/Panes";
import { useSaveAs } from "../../ui/Toasts";
import { PinNotices } from "../pins/PinNotices";
import { CheckDetail } from "./CheckDetail";
import { CheckList } from "./CheckList";
import { ConfirmRun } from "./ConfirmRun";
import { Evidence } from "./Evidence";
import { groupsOf, inState, needsConfirmation, type Row, tally } from "./rows";
import { useChosenCheck, useTest } from "./useTest";

export default function ChecksScreen({ servers }: { servers: servers.Server[] }): ReactNode {
  const { t } = useTranslation();
  const saved = useQuery(queries.checks());
  const pins = useQuery(queries.pins());
  const [chosen, choose] = useChosenCheck();
  const data = saved.error ? undefined : saved.data;
  const pinned = pins.error ? undefined : pins.data;
  const groups = useMemo(() => (data ? groupsOf(data, pinned ?? []) : []), [data, pinned]);
  const rows = groups.flatMap(({ members = [] }) => members);
  const unconfirmed = rows.filter(needsConfirmation);
  // Until the user chooses, the first failure is shown.
  const current =
    [...groups, ...rows].find(({ id }) => id === chosen?.id) ??
    rows.find(({ check }) => check && check.name === chosen?.name) ??
    inState(rows, "failed")[0] ??
    rows[0];

  function content(): ReactNode {
    if (saved.error) {
      return (
        <Notice banner tone="bad" actions={<Button onClick={() => saved.refetch()}>{t("common.tryAgain")}</Button>}>
          <p className="font-medium">{t("checks.unreadable")}</p>
          <FaultView fault={toFault(saved.error)} />
          <p className="text-dim">{t("checks.unreadableText")}</p>
        </Notice>
      );
    }
    if (!data || pins.isLoading) return null;
    if (!current) return <NoChecks servers={servers} />;
    return (
      <Panes
        name="checks"
        sizes={["28%", "38%", "34%"]}
        subject={current.id}
        list={<CheckList groups={groups} current={current} onSelect={({ id, name }) => choose({ id, name })} />}
        request={
          <CheckDetail row={current} entry={servers.find(({ name }) => name === current.server)} path={data.path} />
        }
        result={<Evidence row={current} />}
      />
    );
  }

  return (
    <>
      <Header title={t("checks.title")} facts={tally(rows) || t("checks.subtitle")}>
        {rows.length > 0 && !pins.error && <RunButtons rows={rows} />}
      </Header>
      <div className="flex min-h-0 flex-1 flex-col border-t">
        <PinNotices banner limit={1} />
        {unconfirmed.length > 0 && (
          <Notice banner tone="warn" actions={<ConfirmRun rows={unconfirmed} />}>
            {t("checks.unconfirmed", { count: unconfirmed.length })}
          </Notice>
        )}
        {content()}
      </div>
    </>
  );
}

function RunButtons({ rows }: { rows: Row[] }): ReactNode {
  const { t } = useTranslation();
  const test = useTest();
  const saveAs = useSaveAs();
  const failed = inState(rows, "failed").map(({ id }) => id);
  const results = rows.flatMap(({ result }) => result ?? []);
  return (
    <>
      {results.length > 0 && (
        <Button disabled={test.running} onClick={() => saveAs(backend.ExportJUnit(results))}>
          {t("checks.export")}
        </Button>
      )}
      {failed.length > 0 && (
        <Button disabled={test.running} onClick={() => test.start({ only: failed })}>
          {t("checks.runFailed")}
        </Button>
      )}
      <Button
        look={test.running ? "plain" : "primary"}
        className="min-w-18"
        onClick={() => (test.running ? test.cancel() : test.start())}
      >
        {t(test.running ? "common.cancel" : "checks.runAll")}
      </Button>
    </>
  );
}

function NoChecks({ servers }: { servers: servers.Server[] }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const actions = useActions();
  const name = (servers.find(({ connected }) => connected) ?? servers.find(({ state }) => state !== "disabled"))?.name;
  return (
    <Empty icon={<ListChecks />} title={t("checks.none")} text={t("checks.noneText")}>
      {name ? (
        <>
          <Button look="primary" onClick={() => go({ screen: "server", name })}>
            {t("checks.openServer", { server: name })}
          </Button>
          <Button onClick={actions.history.onSelect}>{t("checks.openHistory")}</Button>
        </>
      ) : (
        <Button look="primary" onClick={actions.add.onSelect}>
          {actions.add.label}
        </Button>
      )}
    </Empty>
  );
}
