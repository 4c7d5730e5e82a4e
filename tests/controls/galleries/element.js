import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp, reactive, ref } from "vue/dist/vue.esm-bundler.js";
import { plingPlugin } from "../../../runtime/adapters/vue.ts";
import { CITIES, findPeople, TEAMS } from "./data.js";

const options = (list) => `<el-option v-for="one in ${list}" :key="one.value" v-bind="one" />`;
const tool = (id) => `v-tool="{ id: '${id}', desc: 'Work ${id}' }"`;
const around = (id, control) =>
  `<div ${tool(id)} data-pling-state="${id}" style="width: 260px">${control}</div>`;

const template = `
  <el-input ${tool("name")} v-model="model.name" clearable />
  <el-input ${tool("note")} v-model="draft" type="textarea" @blur="model.note = draft" />
  <el-select ${tool("team")} v-model="model.team" filterable>${options("TEAMS")}</el-select>
  ${around("plain", `<el-select v-model="model.plain">${options("TEAMS")}</el-select>`)}
  ${around("city", `<el-select-v2 v-model="model.city" :options="CITIES" />`)}
  ${around("tags", `<el-select v-model="model.tags" multiple filterable>${options("TEAMS")}</el-select>`)}
  <el-select ${tool("person")} v-model="model.person" filterable remote :remote-method="find">${options("people")}</el-select>
  ${around("free", `<el-autocomplete v-model="model.free" :fetch-suggestions="[{ value: 'Sales' }]" />`)}
  <el-switch ${tool("active")} v-model="model.active" />
  <el-checkbox ${tool("agreed")} v-model="model.agreed">Agreed</el-checkbox>
  ${around("radio", `<el-radio-group v-model="model.radio"><el-radio v-for="one in TEAMS" :value="one.value">{{ one.label }}</el-radio></el-radio-group>`)}
  <el-segmented ${tool("segment")} v-model="model.segment" :options="TEAMS" />
  ${around("volume", `<el-slider v-model="model.volume" :step="5" />`)}
  <el-input-number ${tool("count")} v-model="model.count" :max="50" :precision="2" />
  <el-date-picker ${tool("due")} v-model="model.due" value-format="YYYY-MM-DD" />
  ${around("born", `<el-date-picker v-model="model.born" format="DD/MM/YYYY" value-format="YYYY-MM-DD" />`)}
  <el-upload ${tool("file")} :auto-upload="false" :on-change="(file) => (model.file = file.name)"><el-button>Attach</el-button></el-upload>
  <el-dropdown>
    <el-button ${tool("more")}>More</el-button>
    <template #dropdown><el-dropdown-menu>
      <el-dropdown-item @click="model.archived = true"><span ${tool("archive")}>Archive</span></el-dropdown-item>
    </el-dropdown-menu></template>
  </el-dropdown>
  <el-button ${tool("open")} @click="model.open = true">Open</el-button>
  <el-button ${tool("drawer")} @click="model.drawer = true">Drawer</el-button>
  <el-dialog v-model="model.open">
    <el-select ${tool("inner")} v-model="model.inner">${options("TEAMS")}</el-select>
    <el-button ${tool("close")} @click="model.open = false">Close</el-button>
  </el-dialog>
  <el-drawer v-model="model.drawer"><el-button ${tool("shut")} @click="model.drawer = false">Shut</el-button></el-drawer>
  <el-table :data="[{ id: 'r1', name: 'First' }, { id: 'r2', name: 'Second' }]">
    <el-table-column prop="name" />
    <el-table-column #default="{ row }">
      <div v-record="row.id && row">
        <el-popconfirm title="Sure?" @confirm="model.removed = row.id">
          <template #reference><el-button ${tool("remove")}>Remove</el-button></template>
          <template #actions="{ confirm }"><el-button ${tool("confirm")} @click="confirm">Yes</el-button></template>
        </el-popconfirm>
      </div>
    </el-table-column>
  </el-table>`;

function setup() {
  window.model = reactive({ tags: ["v3"], city: "v60" });
  const people = ref([]);
  const find = async (text) => {
    people.value = await findPeople(text);
  };
  return { model: window.model, draft: ref(""), people, find, TEAMS, CITIES };
}

createApp({ template, setup }).use(ElementPlus).use(plingPlugin, { markup: true }).mount("#app");
