import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps, ToggleButton } from "react-aria-components";
import { type Command, useCommands } from "../commands";
import { Tip } from "./Tip";

interface Props extends Omit<ButtonProps, "className" | "children"> {
  look?: "main" | "quiet" | "danger";
  icon?: LucideIcon;
  children: ReactNode;
}

export function Button({ look, icon: Icon, children, ...rest }: Props): ReactNode {
  return (
    <AriaButton className={`button ${look ?? ""}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

interface IconProps {
  icon: LucideIcon;
  label: string;
  keys?: string[];
  /** More for the tooltip to say. */
  about?: string;
  /** With this it is a button that stays down. */
  isSelected?: boolean;
  isDisabled?: boolean;
  onPress?: () => void;
}

export function IconButton({ icon: Icon, label, keys, about, ...rest }: IconProps): ReactNode {
  const Kind = rest.isSelected === undefined ? AriaButton : ToggleButton;
  return (
    <Tip label={label} keys={keys} about={about}>
      <Kind className="button icon" aria-label={label} {...rest}>
        <Icon aria-hidden />
      </Kind>
    </Tip>
  );
}

type CommandProps = Command & Pick<IconProps, "icon" | "about" | "isSelected">;

/** A button, and a command that does the same. */
export function CommandButton({ icon, about, isSelected, ...command }: CommandProps): ReactNode {
  useCommands([command]);
  const { label, keys, isDisabled, run } = command;
  return <IconButton {...{ icon, label, keys, about, isSelected, isDisabled }} onPress={run} />;
}
