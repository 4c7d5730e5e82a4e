<script setup>
import { ElMessage } from "element-plus";
import { reactive, ref } from "vue";
import { api } from "./api.js";

const emit = defineEmits(["saved"]);
const isOpen = ref(false);
const form = ref();
const product = reactive({ name: "", category: "", price: 0 });
const rules = { name: [{ required: true, message: "Enter a name", trigger: "blur" }] };
let productId;

function open({ id, name, category, price }) {
  productId = id;
  Object.assign(product, { name, category, price });
  isOpen.value = true;
}
defineExpose({ open });

async function save() {
  await form.value.validate();
  await api.patch(`products/${productId}`, product);
  ElMessage.success("Saved");
  isOpen.value = false;
  emit("saved");
}
</script>

<template>
  <el-dialog v-model="isOpen" title="Edit product" width="500">
    <el-form ref="form" :model="product" :rules="rules" label-width="auto">
      <el-form-item label="Name" prop="name">
        <el-input v-model="product.name" v-tool="{ id: 'name', desc: 'Enter the name' }" />
      </el-form-item>
      <el-form-item label="Category" prop="category">
        <el-select v-model="product.category" v-tool="{ id: 'category', desc: 'Choose the category' }">
          <el-option label="Tools" value="tools" />
          <el-option label="Art" value="art" />
          <el-option label="Kitchen" value="kitchen" />
        </el-select>
      </el-form-item>
      <el-form-item label="Price" prop="price">
        <el-input-number v-model="product.price" v-tool="{ id: 'price', desc: 'Enter the price' }" :min="0" :precision="2" />
      </el-form-item>
    </el-form>
    <template #footer>
      <el-button @click="isOpen = false">Cancel</el-button>
      <el-button v-tool="{ id: 'save', desc: 'Save the product' }" type="primary" @click="save">Save</el-button>
    </template>
  </el-dialog>
</template>
