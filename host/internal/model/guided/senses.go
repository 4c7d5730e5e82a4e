package guided

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// verbs are those that interfaces share. Each line begins with the word that stands for it.
// Those after the bar are loose: "change" means "rename" only where nothing else is said to be changed.
var verbs = []string{
	"add, create, insert, append, remind, 添加, 新增, 新建, 创建, 增加, 加上, 加入, 加一, 提醒 | put, new, 加",
	"complete, done, finish, tick, check off, cross off, cross out, resolve, 完成, 做完, 勾选, 打勾 | mark, check, cross, close, did, 标记",
	"reopen, untick, uncheck, unmark, undone, unfinished, uncomplete, incomplete, 重新打开, 未完成, 取消完成, 没完成 | undo",
	"delete, remove, erase, discard, get rid, throw away, 删除, 删掉, 删, 移除, 去掉 | drop, clear, trash, take",
	"rename, reword, retitle, 重命名, 改名 | edit, change, update, replace, correct, call, 修改, 改",
	"ship, dispatch, 发货 | send, 寄, 发出",
	"refund, reimburse, money back, 退款, 退钱",
	"book, reserve, 预订, 预约, 预定",
	"buy, purchase, 购买",
	"submit, confirm, save, apply, 提交, 确认, 保存",
	"continue, next step, next page, go on, move on, proceed, 继续, 下一步",
	"back, previous, 返回, 上一步",
	"filter, 筛选, 只显示, 只看 | show, display, hide, 显示",
	"find, search, look up, look for, 查找, 搜索",
	"scroll, 滚动",
	"cancel, 取消", "approve, accept, 批准", "reject, decline, 拒绝", "archive, 归档", "note, 备注",
}

// neutral words ask for nothing by themselves.
var neutral = words(`please can could would will want need like let just now then also as so too up out off into ve ll d m t has have had
	been should again thank ok set enter type choose select pick fill write input use make give go get toggle mark change update put still only`)

var firmly, loosely, verbPhrases = indexVerbs()

func indexVerbs() (firm, loose map[string]string, phrases *regexp.Regexp) {
	firm, loose = map[string]string{}, map[string]string{}
	var spelt []string
	for _, line := range verbs {
		head, _, _ := strings.Cut(line, ",")
		for i, part := range strings.Split(line, " | ") {
			for verb := range strings.SplitSeq(part, ", ") {
				if hasHan.MatchString(verb) {
					spelt = append(spelt, verb)
				} else if strings.Contains(verb, " ") {
					spelt = append(spelt, `\b`+verb+`\b`)
				}
				[]map[string]string{firm, loose}[i][stem(verb)] = stem(head)
			}
		}
	}
	slices.SortStableFunc(spelt, func(a, b string) int { return len(b) - len(a) })
	return firm, loose, regexp.MustCompile(`(?i)` + strings.Join(spelt, "|"))
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// senses gives the words of a text with each verb in one spelling, so that "删除" and "remove" are both "delete".
func senses(text string) (found []string) {
	at := 0
	for _, span := range verbPhrases.FindAllStringIndex(text, -1) {
		found = append(append(found, words(text[at:span[0]])...), stem(strings.ToLower(text[span[0]:span[1]])))
		at = span[1]
	}
	found = append(found, words(text[at:])...)
	for i, word := range found {
		found[i] = cmp.Or(firmly[word], word)
	}
	return slices.DeleteFunc(found, func(word string) bool { return slices.Contains(fillers, word) })
}

// spellings are the English words that firmly mean a verb.
func spellings(verb string) (all []string) {
	for word, head := range firmly {
		if head == verb && !hasHan.MatchString(word) && !strings.Contains(word, " ") {
			all = append(all, word)
		}
	}
	return all
}

func without(all []string, lists ...[]string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		return slices.ContainsFunc(lists, func(list []string) bool { return slices.Contains(list, word) })
	})
}

func share(some, others []string) bool { return len(without(some, others)) < len(some) }
