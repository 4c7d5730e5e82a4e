package install

import "golang.org/x/sys/windows/registry"

func (s Scope) browserPolicy(b browser) *browserPolicy {
	policy := &browserPolicy{ExtensionSettings: map[string]extensionSetting{}}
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
		for _, name := range textsUnder(key, "NativeMessagingBlocklist") {
			policy.NativeMessagingBlocklist = append(policy.NativeMessagingBlocklist, name)
		}
		for _, name := range textsUnder(key, "NativeMessagingAllowlist") {
			policy.NativeMessagingAllowlist = append(policy.NativeMessagingAllowlist, name)
		}
		if settings, err := registry.OpenKey(key, "ExtensionSettings", registry.READ); err == nil {
			ids, _ := settings.ReadSubKeyNames(0)
			for _, id := range ids {
				policy.ExtensionSettings[id] = extensionSetting{UpdateURL: textsUnder(settings, id)["update_url"]}
			}
			settings.Close()
		}
		key.Close()
	}
	return policy
}

func textsUnder(parent registry.Key, name string) map[string]string {
	key, err := registry.OpenKey(parent, name, registry.READ)
	if err != nil {
		return nil
	}
	defer key.Close()
	texts := map[string]string{}
	names, _ := key.ReadValueNames(0)
	for _, name := range names {
		texts[name], _, _ = key.GetStringValue(name)
	}
	return texts
}
