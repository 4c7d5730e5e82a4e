import { Button, Popconfirm, Space, Switch } from "antd";
import { useTool } from "plingside/react";
import { useState } from "react";
import { api } from "./api.js";

export function Autopay({ invoice, save }) {
  const [saving, setSaving] = useState(false);
  async function change(autopay) {
    setSaving(true);
    await save(api.patch(`invoices/${invoice.id}`, { autopay }), "Autopay updated");
    setSaving(false);
  }
  const ref = useTool({ id: "autopay", desc: "Turn autopay on or off" });
  return <Switch ref={ref} checked={invoice.autopay} loading={saving} onChange={change} />;
}

export function RowActions({ invoice, save }) {
  const path = `invoices/${invoice.id}`;
  // The popover is drawn outside the row, so its button names the row. That button takes no ref.
  const confirmTool = {
    "data-pling-tool": `confirm_delete@${invoice.id}`,
    "data-pling-desc": "Confirm the deletion",
    "data-pling-kind": "danger",
  };
  return (
    <Space>
      <Button
        ref={useTool({ id: "approve", desc: "Approve an invoice" })}
        size="small"
        disabled={invoice.status !== "draft"}
        onClick={() => save(api.post(`${path}/approve`), "Invoice approved")}
      >
        Approve
      </Button>
      <Button
        ref={useTool({ id: "send", desc: "Email an invoice to its customer" })}
        size="small"
        onClick={() => save(api.post(`${path}/send`), "Invoice sent")}
      >
        Send
      </Button>
      <Popconfirm
        title="Delete this invoice?"
        okButtonProps={confirmTool}
        onConfirm={() => save(api.delete(path), "Invoice deleted")}
      >
        <Button ref={useTool({ id: "delete", desc: "Delete an invoice" })} size="small" danger>
          Delete
        </Button>
      </Popconfirm>
    </Space>
  );
}
