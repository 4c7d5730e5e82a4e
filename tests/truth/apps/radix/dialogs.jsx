import { useTool } from "plingside/react";
import { AlertDialog, Dialog } from "radix-ui";
import { useState } from "react";
import { PreviewSwitch, RegionSelect } from "./controls.jsx";

export function DeleteDialog({ project, onDelete, onClose }) {
  const confirmRef = useTool({ id: "confirm_delete", desc: "Confirm the deletion", kind: "danger" });
  return (
    <AlertDialog.Root open={Boolean(project)} onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="overlay" />
        <AlertDialog.Content className="dialog">
          <AlertDialog.Title>Delete this project?</AlertDialog.Title>
          <AlertDialog.Description>This cannot be undone.</AlertDialog.Description>
          <footer>
            <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
            <AlertDialog.Action ref={confirmRef} onClick={onDelete}>
              Delete
            </AlertDialog.Action>
          </footer>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

export function NewProject({ onCreate }) {
  const [open, setOpen] = useState(false);

  function submit(event) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    onCreate({ name: form.get("name"), region: form.get("region"), previews: form.has("previews") });
    setOpen(false);
  }

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger ref={useTool({ id: "new_project", desc: "Open the form for a new project" })}>
        New project
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="dialog">
          <Dialog.Title>New project</Dialog.Title>
          <Dialog.Description>Choose its name, its region, and whether it has previews.</Dialog.Description>
          <form onSubmit={submit}>
            <input
              ref={useTool({ id: "name", desc: "Enter the name" })}
              name="name"
              aria-label="Name"
              required
            />
            <RegionSelect
              ref={useTool({ id: "new_region", desc: "Choose the new project's region" })}
              name="region"
              defaultValue="fra"
            />
            <PreviewSwitch
              ref={useTool({ id: "new_previews", desc: "Turn the new project's previews on or off" })}
              name="previews"
            />
            <footer>
              <Dialog.Close>Cancel</Dialog.Close>
              <button ref={useTool({ id: "create", desc: "Create the project" })} type="submit">
                Create
              </button>
            </footer>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
