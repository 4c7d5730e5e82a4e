import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import {
  AlertDialog,
  Checkbox,
  Dialog,
  DropdownMenu,
  Popover,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Toggle,
  ToggleGroup,
} from "radix-ui";
import { useCallback, useRef } from "react";
import { TEAMS } from "./data.js";
import { Around, show, useModel, useWorked } from "./react.jsx";

const STYLE = `
  @keyframes in { from { opacity: 0; translate: 0 60px } } @keyframes out { to { opacity: 0 } }
  .layer[data-state=open] { animation: in 200ms } .layer[data-state=closed] { animation: out 200ms }
  .layer { background: white } .mask { position: fixed; inset: 0; background: #0008 } .box { position: fixed; inset: 30% }
  button { min-width: 24px; min-height: 24px } [role=slider] { display: block; width: 16px; height: 16px }`;

const each = (Item) =>
  TEAMS.map(({ value, label }) => (
    <Item key={value} value={value}>
      {label}
    </Item>
  ));
const Option = ({ value, children }) => (
  <Select.Item value={value}>
    <Select.ItemText>{children}</Select.ItemText>
  </Select.Item>
);
const Choice = ({ value, children }) => (
  <div>
    <RadioGroup.Item id={value} value={value} />
    <label htmlFor={value}>{children}</label>
  </div>
);

const Teams = ({ id, onChange }) => (
  <Select.Root onValueChange={onChange}>
    <Select.Trigger ref={useWorked(id)} data-pling-state={id}>
      <Select.Value placeholder="Choose" />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content className="layer">
        <Select.Viewport>{each(Option)}</Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
);

function Gallery() {
  const [model, set] = useModel({});
  const setRef = useRef(set);
  const tiptap = useCallback((element) => {
    const editor = new Editor({
      element,
      extensions: [StarterKit],
      content: "<p>Old</p><p><b>text</b></p>",
    });
    editor.on("update", () => setRef.current("tiptap")(editor.getHTML()));
  }, []);
  const quill = useCallback((element) => {
    const editor = new Quill(element, { theme: "snow" });
    editor.setText("Old\ntext");
    editor.on("text-change", () => setRef.current("quill")(editor.getText()));
  }, []);
  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <style>{STYLE}</style>
      <input ref={useWorked("name")} onChange={(event) => set("name")(event.target.value)} />
      <Teams id="plain" onChange={set("plain")} />
      <Switch.Root ref={useWorked("active")} onCheckedChange={set("active")} />
      <Around id="agreed">
        <Checkbox.Root onCheckedChange={set("agreed")} />
      </Around>
      <Toggle.Root ref={useWorked("bold")} onPressedChange={set("bold")}>
        B
      </Toggle.Root>
      <Around id="radio">
        <RadioGroup.Root onValueChange={set("radio")}>{each(Choice)}</RadioGroup.Root>
      </Around>
      <ToggleGroup.Root ref={useWorked("segment")} type="single" onValueChange={set("segment")}>
        {each(ToggleGroup.Item)}
      </ToggleGroup.Root>
      <Around id="volume">
        <Slider.Root
          step={5}
          style={{ position: "relative", display: "flex", height: 20 }}
          onValueCommit={([value]) => set("volume")(value)}
        >
          <Slider.Thumb />
        </Slider.Root>
      </Around>
      <Around id="tiptap">
        <div ref={tiptap} />
      </Around>
      <Around id="quill">
        <div ref={quill} />
      </Around>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger ref={useWorked("more")}>More</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="layer">
            <DropdownMenu.Item ref={useWorked("archive")} onSelect={() => set("archived")(true)}>
              Archive
            </DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger ref={useWorked("sort", { action: "select" })}>Sort</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="layer">
            <DropdownMenu.RadioGroup value={model.sort} onValueChange={set("sort")}>
              {each(DropdownMenu.RadioItem)}
            </DropdownMenu.RadioGroup>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <Popover.Root>
        <Popover.Trigger ref={useWorked("remove")}>Remove</Popover.Trigger>
        <Popover.Portal>
          <Popover.Content className="layer">
            <Popover.Close ref={useWorked("confirm")} onClick={() => set("removed")(true)}>
              Yes
            </Popover.Close>
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <AlertDialog.Root>
        <AlertDialog.Trigger ref={useWorked("drawer")}>Ask</AlertDialog.Trigger>
        <AlertDialog.Portal>
          <AlertDialog.Overlay className="layer mask" />
          <AlertDialog.Content className="layer box">
            <AlertDialog.Title>Sure?</AlertDialog.Title>
            <AlertDialog.Action ref={useWorked("shut")}>Yes</AlertDialog.Action>
          </AlertDialog.Content>
        </AlertDialog.Portal>
      </AlertDialog.Root>
      <Dialog.Root>
        <Dialog.Trigger ref={useWorked("open")}>Open</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className="layer mask" />
          <Dialog.Content className="layer box">
            <Dialog.Title>Edit</Dialog.Title>
            <Teams id="inner" onChange={set("inner")} />
            <Dialog.Close ref={useWorked("close")}>Close</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </form>
  );
}

show(Gallery);
