import { Bug } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { useStore } from "../../store";
import { project } from "../project";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";

/** A named part of the page, whose fault leaves the other parts working. */
export function Guarded({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <section className="pane" aria-label={name} data-pane={name}>
      <ErrorBoundary
        FallbackComponent={Fault}
        onError={(error) => reportError(error)}
        resetKeys={[useStore(project.status)]}
      >
        {children}
      </ErrorBoundary>
    </section>
  );
}

function Fault({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <Empty icon={Bug} title="This view met a fault">
      <p>Your game is safe. {String(error)}</p>
      <Button onPress={() => resetErrorBoundary()}>Try again</Button>
    </Empty>
  );
}
