async function request(query, variables) {
  const response = await fetch("graphql", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response
    .json()
    .catch(() => ({ errors: [{ message: response.statusText }] }));
  if (errors?.length > 0) throw new Error(errors[0].message);
  return data;
}

const MEMBERS = `query Members($search: String, $page: Int) {
  members(search: $search, page: $page) { total rows { id name office role active } }
}`;

export const listMembers = async (variables) => (await request(MEMBERS, variables)).members;

export const createMember = (input) =>
  request("mutation Create($input: MemberInput!) { createMember(input: $input) { id } }", { input });

export const updateMember = (id, input) =>
  request("mutation Update($id: ID!, $input: MemberInput!) { updateMember(id: $id, input: $input) { id } }", {
    id,
    input,
  });

export const resetMember = (id) =>
  request("mutation Reset($id: ID!) { resetMember(id: $id) { id } }", { id });

export const deleteMember = (id) =>
  request("mutation Delete($id: ID!) { deleteMember(id: $id) { id } }", { id });
