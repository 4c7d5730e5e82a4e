import axios from "axios";

export const api = axios.create({ baseURL: "api" });

api.interceptors.response.use(
  ({ data }) => (data.success === false ? Promise.reject(new Error(data.errorMessage)) : data.data),
  (error) => Promise.reject(new Error(error.response?.data.errorMessage ?? error.message)),
);
