<script setup>
import { useVirtualizer } from "@tanstack/vue-virtual";
import { useCollection } from "plingside/vue";
import { computed, nextTick, ref, watchEffect } from "vue";

const PAGE = 50;
const loans = ref([]);
const total = ref(1);
const [list, dialog, doomed, told] = [ref(), ref(), ref(), ref({})];

async function api(path, options) {
  const response = await fetch(`api/loans${path}`, options);
  if (response.status === 204) return undefined;
  const { ok, result, message, error } = await response.json();
  if (!ok) throw new Error(message ?? error);
  return result;
}

let loading;
function loadMore() {
  loading ??= api(`?size=${PAGE}&page=${Math.ceil(loans.value.length / PAGE) + 1}`).then((page) => {
    loans.value.push(...page.rows);
    total.value = page.total;
    loading = undefined;
  });
  return loading;
}

const virtualizer = useVirtualizer(
  computed(() => ({ count: loans.value.length, getScrollElement: () => list.value, estimateSize: () => 40 })),
);
const shown = computed(() =>
  virtualizer.value.getVirtualItems().map(({ index, start }) => ({ start, loan: loans.value[index] })),
);
watchEffect(() => {
  const isAtEnd = shown.value.at(-1)?.loan === loans.value.at(-1);
  if (isAtEnd && loans.value.length < total.value) void loadMore();
});

async function send({ id, name }, path, method, words) {
  told.value = {};
  try {
    await api(`/${id}${path}`, { method });
    const now = await api(`/${id}`);
    loans.value = loans.value.flatMap((loan) => (loan.id === id ? (now ?? []) : loan));
    told.value = { status: `${name} ${words}.` };
  } catch (error) {
    told.value = { alert: error.message };
  }
}

function askToWriteOff(loan) {
  doomed.value = loan;
  dialog.value.showModal();
}

function writeOff() {
  dialog.value.close();
  return send(doomed.value, "", "DELETE", "is written off");
}

useCollection({
  id: "loans",
  label: "Loans",
  fields: ["branch", "due", "fine", "status"],
  rowLabel: ({ name }) => name,
  applies: ["query"],
  async list({ query = "", cursor = 1, limit, signal }) {
    const page = await api(`?${new URLSearchParams({ search: query, page: cursor, size: limit })}`, { signal });
    return { ...page, next: cursor * limit < page.total ? cursor + 1 : undefined };
  },
  get: (id) => api(`/${encodeURIComponent(id)}`),
  async reveal({ id }) {
    const at = () => loans.value.findIndex((loan) => loan.id === id);
    while (at() < 0 && loans.value.length < total.value) await loadMore();
    await nextTick();
    virtualizer.value.scrollToIndex(at(), { align: "center" });
  },
  actions: [{ id: "renew", desc: "Renew a loan", run: (_, loan) => send(loan, "/renew", "POST", "is renewed") }],
});
</script>

<template>
  <h1>Loans</h1>
  <p role="status">{{ told.status }}</p>
  <p role="alert">{{ told.alert }}</p>
  <div ref="list" v-scope="'loans'" class="list">
    <div :style="{ position: 'relative', height: `${virtualizer.getTotalSize()}px` }">
      <div v-for="{ start, loan } in shown" :key="loan.id" v-record="loan" class="loan" :style="{ top: `${start}px` }">
        {{ loan.name }}, {{ loan.branch }}, due {{ loan.due }}, {{ loan.status }}
        <button v-tool="{ id: 'check_in', desc: 'Check a book in' }" type="button" @click="send(loan, '/checkin', 'POST', 'is back')">Check in</button>
        <button v-tool="{ id: 'write_off', desc: 'Write a book off as lost' }" type="button" @click="askToWriteOff(loan)">Write off</button>
      </div>
    </div>
  </div>
  <dialog ref="dialog">
    <p>Write off {{ doomed?.name }}?</p>
    <button v-tool="{ id: 'confirm_write_off', desc: 'Confirm the write-off', kind: 'danger' }" type="button" @click="writeOff">Write off</button>
  </dialog>
</template>
