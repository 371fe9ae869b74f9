<script lang="ts">
  import { ROLES, type ListedUser, type UserPage } from '../../core/accounts/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';

  let name = $state('');
  const list = new Remote(fetchUsers());
  const saving = new Remote<ListedUser>();

  async function fetchUsers(before?: UserPage): Promise<UserPage> {
    const search = new URLSearchParams({ name: name.trim(), ...(before?.next && { after: before.next }) });
    const { users, next } = await request<UserPage>(`/api/users?${search}`);
    return { users: [...(before?.users ?? []), ...users], next };
  }

  async function setRole(user: ListedUser, select: HTMLSelectElement) {
    const work = request<ListedUser>(`/api/users/${encodeURIComponent(user.id)}`, {
      method: 'PATCH',
      body: { role: select.value },
    });
    if (await saving.run(work)) user.role = saving.value!.role;
    else select.value = user.role;
  }
</script>

<section class="stack narrow" aria-label="Roles">
  <p>
    Curators upload files, settle disputes and revert reviews. Admins also give roles and change the settings.
  </p>
  <p>
    <input
      class="field"
      type="search"
      aria-label="Name"
      placeholder="The start of a name"
      bind:value={name}
      oninput={() => list.run(fetchUsers())}
    />
  </p>
  <Alert text={list.error || saving.error} />
  <p class="caption" role="status">
    {saving.value && !saving.error ? `${saving.value.name} now has the role of ${saving.value.role}.` : ''}
  </p>
  <ul class="ruled">
    {#each list.value?.users ?? [] as user (user.id)}
      <li class="cluster spread">
        <span>{user.name} <span class="caption">{user.identity}</span></span>
        <select
          class="field"
          aria-label="Role of {user.name}"
          value={user.role}
          onchange={({ currentTarget }) => setRole(user, currentTarget)}
        >
          {#each ROLES as role (role)}<option>{role}</option>{/each}
        </select>
      </li>
    {/each}
  </ul>
  {#if list.value?.next}
    <p><button class="button" onclick={() => list.run(fetchUsers(list.value))}>Show more</button></p>
  {/if}
</section>
