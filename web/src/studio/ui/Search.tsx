import { Search as Icon } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { Input, SearchField } from "react-aria-components";

interface Props {
  label: string;
  takesFocus?: boolean;
  value?: string;
  onChange?: (text: string) => void;
  ref?: Ref<HTMLInputElement>;
}

export function Search({ label, takesFocus, ref, ...rest }: Props): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-autofocus -- only in what the author has just opened
    <SearchField className="search" aria-label={label} autoFocus={takesFocus} {...rest}>
      <Icon aria-hidden />
      <Input ref={ref} className="input" placeholder={label} />
    </SearchField>
  );
}
