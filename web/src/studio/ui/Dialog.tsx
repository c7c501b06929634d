import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Button, Heading, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  /** Put its buttons in a `footer`. */
  children: ReactNode;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, isWide, children }: Props): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal>
        <AriaDialog className={isWide ? "dialog wide" : "dialog"}>
          <header>
            <Heading slot="title">{title}</Heading>
            <Button className="button icon" aria-label="Close" onPress={onClose}>
              <X aria-hidden />
            </Button>
          </header>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
