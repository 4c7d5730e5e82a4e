import { App, Button, Flex, Input, Table, Tag, Typography } from "antd";
import { useRecord, useTool } from "plingside/react";
import { useCallback, useEffect, useState } from "react";
import { api } from "./api.js";
import { InvoiceForm } from "./invoice-form.jsx";
import { Autopay, RowActions } from "./row-actions.jsx";

function Row({ invoice, ...props }) {
  const ref = useRecord(
    invoice && { data: invoice, label: invoice.name, fields: ["amount", "status", "autopay"] },
  );
  return <tr ref={ref} {...props} />;
}

export function Invoices() {
  const { message } = App.useApp();
  const [query, setQuery] = useState({ search: "", page: 1 });
  const [list, setList] = useState({ rows: [], total: 0 });
  const [loading, setLoading] = useState(true);
  const [isAdding, setAdding] = useState(false);

  const load = useCallback(async () => {
    setLoading(true);
    setList(await api.get("invoices", { params: query }));
    setLoading(false);
  }, [query]);
  useEffect(() => void load(), [load]);

  /** Tells the person how a request ended, and gives whether it succeeded. */
  async function save(request, words) {
    try {
      await request;
      message.success(words);
      load();
      return true;
    } catch (error) {
      message.error(error.message);
      return false;
    }
  }

  const columns = [
    { title: "Customer", dataIndex: "name" },
    { title: "Amount", dataIndex: "amount" },
    { title: "Due", dataIndex: "due" },
    { title: "Status", dataIndex: "status", render: (status) => <Tag>{status}</Tag> },
    { title: "Autopay", key: "autopay", render: (_, invoice) => <Autopay invoice={invoice} save={save} /> },
    {
      title: "Actions",
      key: "actions",
      render: (_, invoice) => <RowActions invoice={invoice} save={save} />,
    },
  ];

  return (
    <Flex vertical gap="middle">
      <Typography.Title level={3}>Invoices</Typography.Title>
      <Flex gap="middle">
        <Input
          ref={useTool({ id: "search", desc: "Search invoices by customer", kind: "read" })}
          placeholder="Search"
          allowClear
          onChange={({ target }) => setQuery({ search: target.value, page: 1 })}
        />
        <Button
          ref={useTool({ id: "new_invoice", desc: "Open the form for a new invoice" })}
          type="primary"
          onClick={() => setAdding(true)}
        >
          New invoice
        </Button>
      </Flex>
      <Table
        rowKey="id"
        columns={columns}
        dataSource={list.rows}
        loading={loading}
        components={{ body: { row: Row } }}
        onRow={(invoice) => ({ invoice })}
        pagination={{ current: query.page, pageSize: 5, total: list.total }}
        onChange={({ current }) => setQuery({ ...query, page: current })}
      />
      <InvoiceForm open={isAdding} save={save} onClose={() => setAdding(false)} />
    </Flex>
  );
}
