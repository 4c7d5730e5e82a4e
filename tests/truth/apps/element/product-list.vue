<script setup>
import { ElMessageBox } from "element-plus";
import { useAgentState, useAgentTool, usePling } from "plingside/vue";
import { nextTick, reactive, ref, watch } from "vue";
import { announce, api } from "./api.js";
import ProductForm from "./product-form.vue";

const pling = usePling();
const query = reactive({ search: "", page: 1 });
const list = ref({ rows: [], total: 0 });
const loading = ref(false);
const form = ref();

async function load() {
  loading.value = true;
  list.value = (await api.get("products", { params: query })).data.data;
  loading.value = false;
}
watch(query, load, { immediate: true });

const typed = ref("");
let pause;
watch(typed, (search) => {
  clearTimeout(pause);
  pause = setTimeout(() => Object.assign(query, { search, page: 1 }), 300);
});

const clock = ref(new Date().toLocaleTimeString());
setInterval(() => {
  clock.value = new Date().toLocaleTimeString();
}, 1000);
useAgentState("time", clock);

useAgentTool({
  id: "go_to_page",
  desc: "Show a page of products",
  kind: "read",
  params: [{ name: "page", type: "integer", min: 1 }],
  run({ page }) {
    query.page = page;
  },
});

const restock = ({ id }) => announce(api.post(`products/${id}/restock`), "Restocked").then(load);
const tellSubscribers = ({ id }) => announce(api.post(`products/${id}/announce`), "Announcement sent");

async function changeListing({ id, listed }) {
  await announce(api.patch(`products/${id}`, { listed: !listed }), "Listing updated");
  return true;
}

async function remove({ id, name }) {
  const asking = ElMessageBox.confirm(`Delete ${name}?`, "Warning", { type: "warning", confirmButtonClass: "confirm" });
  // The box has no template, so its button is declared once it is there.
  await nextTick();
  const undo = pling.tool(document.querySelector(".el-message-box .confirm"), {
    id: "confirm_delete",
    desc: `Delete ${name}`,
    kind: "danger",
  });
  await asking.finally(undo);
  await announce(api.delete(`products/${id}`), "Deleted");
  load();
}
</script>

<template>
  <el-card>
    <template #header>Products <el-text type="info">{{ clock }}</el-text></template>
    <el-input v-model="typed" v-tool="{ id: 'search', desc: 'Search products by name', kind: 'read' }" placeholder="Search" clearable />
    <el-table v-loading="loading" :data="list.rows" row-key="id">
      <el-table-column prop="name" label="Name" />
      <el-table-column prop="category" label="Category" />
      <el-table-column prop="price" label="Price" />
      <el-table-column prop="stock" label="Stock" />
      <el-table-column label="Listed">
        <template #default="{ row }">
          <el-switch v-model="row.listed" v-tool="{ id: `listed@${row.id}`, desc: 'List or unlist a product' }" :before-change="() => changeListing(row)" />
        </template>
      </el-table-column>
      <el-table-column label="Actions" width="360">
        <template #default="{ row }">
          <div v-record="row">
            <el-button v-tool="{ id: 'restock', desc: 'Restock a product' }" size="small" @click="restock(row)">Restock</el-button>
            <el-button v-tool="{ id: 'edit', desc: 'Open the form of a product' }" size="small" @click="form.open(row)">Edit</el-button>
            <el-popconfirm title="Email all subscribers?" width="200" @confirm="tellSubscribers(row)">
              <template #reference>
                <el-button v-tool="{ id: 'announce', desc: 'Announce a product' }" size="small">Announce</el-button>
              </template>
              <template #actions="{ confirm, cancel }">
                <el-button size="small" @click="cancel">No</el-button>
                <el-button v-tool="{ id: `confirm_announce@${row.id}`, desc: 'Send the announcement' }" size="small" type="primary" @click="confirm">Yes</el-button>
              </template>
            </el-popconfirm>
            <el-button v-tool="{ id: 'delete', desc: 'Delete a product' }" size="small" type="danger" @click="remove(row)">Delete</el-button>
          </div>
        </template>
      </el-table-column>
    </el-table>
    <el-pagination v-model:current-page="query.page" :page-size="5" :total="list.total" layout="total, prev, pager, next" />
  </el-card>
  <ProductForm ref="form" @saved="load" />
</template>
