import { DatePicker, Form, Input, InputNumber, Modal, Select, Switch } from "antd";
import { useTool } from "plingside/react";
import { useState } from "react";
import { api } from "./api.js";

const TEAMS = ["Sales", "Support", "Legal", "Finance"].map((label) => ({
  label,
  value: label.toLowerCase(),
}));
const required = [{ required: true }];

export function InvoiceForm({ open, save, onClose }) {
  const [form] = Form.useForm();
  const [saving, setSaving] = useState(false);

  async function create(values) {
    setSaving(true);
    const invoice = { ...values, due: values.due.format("YYYY-MM-DD") };
    if (await save(api.post("invoices", invoice), "Invoice created")) onClose();
    setSaving(false);
  }

  return (
    <Modal
      title="New invoice"
      open={open}
      okText="Create"
      okButtonProps={{ ref: useTool({ id: "create", desc: "Create the invoice" }) }}
      confirmLoading={saving}
      onOk={form.submit}
      onCancel={onClose}
      destroyOnHidden
    >
      <Form form={form} layout="vertical" initialValues={{ autopay: false }} onFinish={create} clearOnDestroy>
        <Form.Item name="name" label="Customer" rules={required}>
          <Input ref={useTool({ id: "customer", desc: "Enter the customer" })} />
        </Form.Item>
        <Form.Item name="team" label="Team" rules={required}>
          <Select ref={useTool({ id: "team", desc: "Choose the team" })} options={TEAMS} showSearch />
        </Form.Item>
        <Form.Item name="due" label="Due" rules={required}>
          <DatePicker ref={useTool({ id: "due", desc: "Enter the due date, as YYYY-MM-DD" })} />
        </Form.Item>
        <Form.Item name="amount" label="Amount" rules={required}>
          <InputNumber ref={useTool({ id: "amount", desc: "Enter the amount" })} min={0} precision={2} />
        </Form.Item>
        <Form.Item name="autopay" label="Autopay">
          <Switch ref={useTool({ id: "new_autopay", desc: "Turn autopay on or off for the new invoice" })} />
        </Form.Item>
      </Form>
    </Modal>
  );
}
