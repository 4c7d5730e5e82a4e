import {
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  Drawer,
  Dropdown,
  Input,
  InputNumber,
  Modal,
  message,
  Popconfirm,
  Radio,
  Segmented,
  Select,
  Slider,
  Switch,
  Table,
  Upload,
} from "antd";
import { useState } from "react";
import { CITIES, findPeople, TEAMS } from "./data.js";
import { Around, show, useModel, useWorked } from "./react.jsx";

const declare = (id) => ({ "data-pling-tool": id, "data-pling-desc": `Work ${id}` });
const search = { optionFilterProp: "label" };
const wide = { style: { width: 220 } };

function Gallery() {
  const [model, set] = useModel({ tags: ["v3"], open: false, drawer: false });
  const [people, setPeople] = useState([]);
  const day = (key) => (date) => set(key)(date?.format("YYYY-MM-DD"));
  const columns = [
    { dataIndex: "name", onCell: () => ({ "data-pling-field": "name" }) },
    {
      render: (row) => (
        <Popconfirm
          title="Sure?"
          okButtonProps={declare("confirm")}
          onConfirm={() => set("removed")(row.key)}
        >
          <Button {...declare("remove")}>Remove</Button>
        </Popconfirm>
      ),
    },
  ];
  return (
    <>
      <Input ref={useWorked("name")} allowClear onChange={(event) => set("name")(event.target.value)} />
      <Input.TextArea ref={useWorked("note")} onBlur={(event) => set("note")(event.target.value)} />
      <Input.Search ref={useWorked("query")} onSearch={set("query")} />
      <Select ref={useWorked("team")} {...wide} showSearch={search} options={TEAMS} onChange={set("team")} />
      <Around id="plain">
        <Select {...wide} placeholder="Choose" options={TEAMS} onChange={set("plain")} />
      </Around>
      <Around id="city">
        <Select {...wide} defaultValue="v60" options={CITIES} onChange={set("city")} />
      </Around>
      <Around id="tags">
        <Select
          {...wide}
          mode="multiple"
          showSearch={search}
          options={TEAMS}
          value={model.tags}
          onChange={set("tags")}
        />
      </Around>
      <Select
        {...declare("person")}
        {...wide}
        showSearch={{ filterOption: false, onSearch: (text) => findPeople(text).then(setPeople) }}
        options={people}
        onChange={set("person")}
      />
      <Around id="free">
        <AutoComplete {...wide} options={[{ value: "Sales" }]} onChange={set("free")} />
      </Around>
      <Switch ref={useWorked("active")} onChange={set("active")} />
      <Checkbox ref={useWorked("agreed")} onChange={(event) => set("agreed")(event.target.checked)}>
        Agreed
      </Checkbox>
      <Around id="radio">
        <Radio.Group
          optionType="button"
          options={TEAMS}
          onChange={(event) => set("radio")(event.target.value)}
        />
      </Around>
      <Segmented ref={useWorked("segment")} options={TEAMS} onChange={set("segment")} />
      <Around id="volume">
        <Slider step={5} onChangeComplete={set("volume")} />
      </Around>
      <InputNumber ref={useWorked("count")} max={50} precision={2} onChange={set("count")} />
      <DatePicker ref={useWorked("due")} onChange={day("due")} />
      <Around id="born">
        <DatePicker format="DD/MM/YYYY" onChange={day("born")} />
      </Around>
      <Around id="file">
        <Upload beforeUpload={(file) => set("file")(file.name) || false}>
          <Button>Attach</Button>
        </Upload>
      </Around>
      <Dropdown
        menu={{
          items: [{ key: "a", label: <span {...declare("archive")}>Archive</span> }],
          onClick: () => set("archived")(true),
        }}
      >
        <Button ref={useWorked("more")}>More</Button>
      </Dropdown>
      <Button ref={useWorked("open")} onClick={() => set("open")(true)}>
        Open
      </Button>
      <Button ref={useWorked("drawer")} onClick={() => set("drawer")(true)}>
        Drawer
      </Button>
      <Button
        ref={useWorked("toast")}
        onClick={() => message.info("Something long enough to cover the middle", 1)}
      >
        Toast
      </Button>
      <Modal open={model.open} okButtonProps={declare("close")} onOk={() => set("open")(false)}>
        <Around id="inner">
          <Select {...wide} options={TEAMS} onChange={set("inner")} />
        </Around>
      </Modal>
      <Drawer open={model.drawer}>
        <Button {...declare("shut")} onClick={() => set("drawer")(false)}>
          Shut
        </Button>
      </Drawer>
      <Table
        size="small"
        pagination={false}
        columns={columns}
        dataSource={[
          { key: "r1", name: "First" },
          { key: "r2", name: "Second" },
        ]}
        onRow={(row) => ({ "data-pling-record": row.key })}
      />
    </>
  );
}

show(Gallery);
