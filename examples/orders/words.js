export const REASONS = { damaged: "Damaged", late: "Late", unwanted: "Unwanted" };
export const CARRIERS = { post: "Post", courier: "Courier", freight: "Freight" };

export const money = (amount) => amount.toLocaleString("en", { style: "currency", currency: "USD" });
