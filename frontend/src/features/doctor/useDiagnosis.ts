import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { backend, type doctor, type servers } from "../../api/backend";
import { diagnoseAgain } from "../../api/cache";
import type { Fault } from "../../api/fault";
import { queries } from "../../api/queries";

interface Options {
  enabled: boolean;
  /** Is told once the fix of this report is in the file. */
  onFixed: (report: doctor.Report) => void;
}

interface Diagnosis {
  diagnosis: UseQueryResult<doctor.Report>;
  /** Applies the fix of the report that the user has read. */
  apply: UseMutationResult<void, Error, doctor.Report>;
}

/** The doctor's findings on a failure, and the way to apply its fix. */
export function useDiagnosis(server: servers.Server, fault: Fault, { enabled, onFixed }: Options): Diagnosis {
  const cache = useQueryClient();
  const diagnosis = useQuery({ ...queries.diagnosis(server, fault), enabled });
  // The user may have been away to install the program.
  const lacksProgram = fault.code === "command_not_found";
  useEffect(() => {
    if (!lacksProgram) return;
    const lookAgain = () => diagnoseAgain(cache, server.name);
    window.addEventListener("focus", lookAgain);
    return () => window.removeEventListener("focus", lookAgain);
  }, [cache, lacksProgram, server.name]);
  const apply = useMutation({
    mutationFn: (report: doctor.Report) => backend.ApplyFix(server.name, report.fix?.label ?? ""),
    onSuccess: (_, report) => {
      onFixed(report);
      // The server still asks for a sign-in, so its error does not tell that the findings are old.
      if (report.signIn) diagnoseAgain(cache, server.name);
    },
    onError: () => diagnosis.refetch(),
  });
  return { diagnosis, apply };
}
