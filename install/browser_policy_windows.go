package install

import "golang.org/x/sys/windows/registry"

func (s Scope) browserPolicy(b browser) *browserPolicy {
	policy := &browserPolicy{ExtensionSettings: map[string]extensionSetting{}}
	policy.ThirdParty.Extensions = map[string]map[string]any{}
	place := b.on[s.goos].policy
	if place == "" {
		return policy
	}
	// The machine's policy comes last, because it wins.
	for _, hive := range []registry.Key{registry.CURRENT_USER, registry.LOCAL_MACHINE} {
		key, err := registry.OpenKey(hive, `Software\Policies\`+place, registry.READ)
		if err != nil {
			continue
		}
		if number, _, err := key.GetIntegerValue("NativeMessagingUserLevelHosts"); err == nil {
			policy.NativeMessagingUserLevelHosts = new(number != 0)
		}
		for _, name := range entriesOf(key, "NativeMessagingBlocklist") {
			policy.NativeMessagingBlocklist = append(policy.NativeMessagingBlocklist, name)
		}
		for _, name := range entriesOf(key, "NativeMessagingAllowlist") {
			policy.NativeMessagingAllowlist = append(policy.NativeMessagingAllowlist, name)
		}
		for id := range entriesOf(key, "ExtensionSettings") {
			policy.ExtensionSettings[id] = extensionSetting{UpdateURL: entriesOf(key, `ExtensionSettings\`+id)["update_url"]}
		}
		for id := range entriesOf(key, `3rdparty\extensions`) {
			policy.ThirdParty.Extensions[id] = map[string]any{}
			for name, text := range entriesOf(key, `3rdparty\extensions\`+id+`\policy`) {
				policy.ThirdParty.Extensions[id][name] = text
			}
		}
		key.Close()
	}
	return policy
}

// entriesOf gives a key's values and subkeys by name, with the text of those that are one.
func entriesOf(parent registry.Key, name string) map[string]string {
	key, err := registry.OpenKey(parent, name, registry.READ)
	if err != nil {
		return nil
	}
	defer key.Close()
	texts := map[string]string{}
	names, _ := key.ReadValueNames(0)
	subkeys, _ := key.ReadSubKeyNames(0)
	for _, name := range append(names, subkeys...) {
		texts[name], _, _ = key.GetStringValue(name)
	}
	return texts
}
