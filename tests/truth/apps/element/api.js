import axios from "axios";
import { ElMessage } from "element-plus";

export const api = axios.create({ baseURL: "api" });

api.interceptors.response.use(undefined, (error) => {
  ElMessage.error(error.response?.data.message ?? error.message);
  return Promise.reject(error);
});

/** Tells the person how a request ended, and rejects if it failed. */
export async function announce(request, words) {
  const { data } = await request;
  if (data.status === "error") {
    ElMessage.error(data.message);
    throw new Error(data.message);
  }
  ElMessage.success(words);
}
