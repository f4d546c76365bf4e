# ruff: noqa: E501 - a pattern reads better on one line.
"""How people speak of each flaw, as patterns over the text that `mentions.normalise` gives.

`~` stands for a few words of the same clause that hold no negation, and `≈` for any few words.
"""

from bugyard_sql.bank.flaws import Kind

_NO = r"(?:no|not|n't|never|without|lacks?|lacking|lack of|missing|absent|absence of|omits?|omitted|omitting|forgot|forgets|forgotten|drops?|dropped|leaves out|left out)"
_GONE = r"(?:missing|absent|omitted|forgotten|left out|left off|dropped|lost|gone)"
_BAD = r"(?:wrong(?:ly)?|incorrect(?:ly)?|bad|mistaken|improper(?:ly)?|faulty|incomplete|inverted|reversed|backwards?|opposite|flipped)"
_ADD = r"(?:add(?:ed|s|ing)?|needs?|needed|restored?|restoring|put back|requires?)"
_OUGHT = r"(?:should|must|needs? to|ought to|has to|have to|supposed to|meant to|instead of|rather than|in place of)"
_CHANGE = r"(?:chang|replac|switch|swap|flip|revers|correct|fix)\w*"
_VALUE = r"(?:input|values?|parameters?|params?|arguments?|variables?|\{\w+\})"
_EACH = r"(?:per|for (?:each|every)|on (?:each|every)|in (?:each|every))"
_ONE = r"(?:\w+ ){0,2}(?:rows?|records?|items?|results?|iterations?|keys?|ids?|entry|elements?|parents?)"
_CALL = r"(?:quer(?:y|ies)|round[ -]?trips?|lookups?|selects?|db\.execute|(?:database|db) (?:calls?|hits?|requests?))"
_DATE_CALL = r"(?:(?:date|datetime|strftime|substr|substring|julianday|lower|upper|cast|unixepoch|abs|trim)\s?\(|strftime|julianday|substr|functions?|expression|arithmetic|calculation)"
_TOTAL = r"(?:sum|summing|avg|average|averaging|counting|min|minimum|max|maximum|count|dense_rank|rank|row_number|lag|lead)"
_LEAST = r"(?:lowest|smallest|least|fewest|cheapest|shortest|earliest|worst|minimum|min)\b"
_MOST = r"(?:highest|largest|biggest|greatest|longest|latest|best|maximum|max)\b"
_CONTRAST = r"(?:but|whereas|while|although|though|yet)\b"
_SIGN = r"(?:<=|>=|(?<![<-])>|<(?!>))"
_TEST = r"(?:filter|condition|predicate|check|restriction|criterion|constraint|requirement)s?"
_JOIN_TEST = r"(?:join(?:ing)? (?:condition|predicate|clause|key|criteri\w+)s?|on[ -](?:clause|condition|predicate))"

NAMES = {
    Kind.SELECT_STAR: r"select[ _-]?star",
    Kind.SQL_INJECTION: r"sql[ _-]?injections?",
    Kind.CARTESIAN_PRODUCT: r"cartesian[ _-]?products?",
    Kind.MISSING_INDEX: r"missing[ _-]?ind(?:ex|exes|ices)",
    Kind.N_PLUS_ONE: r"n[ _-]?(?:plus|\+)[ _-]?(?:one|1)",
}
"""Each label's own words, however they are joined."""
NAMES |= {kind: kind.replace("_", "[ _-]?") for kind in Kind if kind not in NAMES}

PHRASES: dict[Kind, tuple[str, ...]] = {
    Kind.SELECT_STAR: (
        r"select ∗|\w\.∗|(?:the|a|uses?|using) ∗|∗ (?:returns|pulls|fetches|selects|expands)",
        r"(?:select|fetch|retriev|pull|return|read|load|grab|bring|ask|request|get)\w*~(?:all(?: of)?(?: the)?|every(?: single)?|unneeded|unnecessary|unused|extra|too many|more)(?: [\w']+){0,2} (?:columns?|fields?)",
        r"(?:all(?: the)?|every) (?:columns?|fields?)~(?:select|fetch|retriev|pull|return|read|load)\w*",
        r"(?<!like )(?<!% )wild ?card(?! character)|asterisk|star (?:projection|select\w*|expansion)|(?:the|a) star|over-?fetch\w*|select[ -]all|selects? everything",
        r"(?:whole|entire|full) rows?~only|(?:columns|fields)~(?:never|n't|not) (?:use|need)\w*",
        r"select(?:s|ing) ∗|(?:instead of|rather than|replac\w+) ∗|∗ (?:should|must)|too many columns",
    ),
    Kind.SQL_INJECTION: (
        r"inject(?:ions?|able|ed|s|ing)?|sqli|attackers?|malicious|bobby tables",
        r"(?:interpolat|concatenat|splic|past|embed|glu|formatt|substitut|inlin|insert|bak|drop|plac)(?:e|es|ed|ing|ion|ded|ped|s)?~(?:in|into|onto|to|inside) (?:the |a )?(?:\w+ )?(?:sql|query|statement|string|text)(?! (?:below|above))",
        rf"{_VALUE}~(?:interpolated|concatenated|spliced|pasted|string[ -]formatted)|(?:interpolat|concatenat|splic|past)(?:es|ing|ion of)~{_VALUE}",
        r"the (?:\w+ ){1,2}(?:is|was|gets) (?:\w+ly )?(?:interpolated|concatenated|spliced|pasted)|(?:raw|unchecked|unvalidated) (?:user )?input",
        r"string[ -](?:interpolation|concatenation|formatting|building|substitution)|f-?strings?",
        r"un(?:sanitis|sanitiz|escap|parameteri[sz]|trust)ed|non-?parameteri[sz]ed",
        rf"{_NO} (?:\w+ ){{0,2}}(?:saniti[sz]\w+|escap(?:ed|ing)|parameteri[sz]\w+|(?:bound|bind) (?:param|variable)\w*|prepared statements?)",
        rf"(?:instead of|rather than|should be|must be|should use|{_ADD}) (?:\w+ ){{0,2}}(?:bound|binding|parameteri[sz]\w+|placeholders?|prepared statements?)",
        r"(?<!is )(?<!are )(?<!ly )(?<!already )(?:parameteri[sz]ed? (?:the|it|:\w+)|(?:bound|bind)\b~(?:instead of|rather than) (?:formatt|interpolat|concatenat|past|splic|embedd|inlin)ing)",
        r"break out of|(?:quote|apostrophe)~(?:break|alter|change|rewrite)s?|security (?:hole|risk|vulnerability|flaw)",
        r"(?:is|are|was|gets) (?:\w+ly |also )?(?:interpolated|templated|formatted in|pasted|spliced)|\{\w+\}~(?:should|must|->|→|bind|bound|straight|directly)|hostile (?:value|input)|an interpolated \w+",
    ),
    Kind.CARTESIAN_PRODUCT: (
        r"cartesian|cross[ -]?(?:join(?:s|ed|ing)?|product)|unconstrained join|unconditional join",
        rf"{_NO} (?:[\w']+ ){{0,2}}{_JOIN_TEST}|{_JOIN_TEST}~{_GONE}|(?:add(?:ed|ing)?|restored?) (?:\w+ ){{0,2}}{_JOIN_TEST}",
        r"join\w*~(?:without|with no|has no|lacks|is missing|on no) (?:\w+ )?(?:condition|predicate|on|key|link)",
        r"(?:every|each|all) ≈(?:paired|pairs|combined|matched|matches|joined|joins|crossed|multiplied)(?: up)? (?:with|to|against|by) (?:every|all|each)",
        r"(?:pair|combin|match|join|multipli)(?:e?s|ing) (?:every|each|all)~(?:with|to|against|by) (?:every|all|each)",
        rf"from (?:clause|list) (?:without|with no) (?:an? |any )?(?:condition|predicate)|unjoined|matched (?:against|with|to) (?:all|every)|crossed with|joined without|(?:not|n't) connected by|\w\.\w*id = \w+\.\w*id (?:is|was) (?:{_GONE}|nowhere)|(?:no|without|missing) \w+\.\w*id = \w+\.\w*id",
        r"(?:every|all) (?:possible )?(?:combinations?|pairings?|pairs) of",
        rf"(?:nothing|{_NO} (?:\w+ )?(?:condition|predicate)) (?:\w+ ){{0,2}}(?:link|relat|connect|ti|ty|join|between)\w*",
        r"(?:never|not|n't) (?:\w+ )?(?:linked|related|connected|tied|joined) (?:to|with|on|together)|tables (?:are |were )?(?:never|not|n't) (?:linked|related|connected|joined)",
        r"(?:never|not|n't|without being) (?:\w+ly )?(?:linked|joined)|comma[ -]join\w*~(?:no|without)|nothing (?:ties|relates|connects)|(?:missing|there is no) join|(?:combined|paired) with (?:all|every)",
    ),
    Kind.MISSING_INDEX: (
        rf"{_NO} (?:[\w']+ ){{0,3}}(?:index(?:es|ing)?|indices)|(?:not|n't|non)[ -]?indexed|un-?indexed|index~{_GONE}",
        r"(?:full|whole|entire|sequential|seq|linear)[ -](?:table[ -])?scans?|table[ -]scans?",
        r"(?:scan|read|walk)\w*(?: through)? (?:the |all |every )(?:whole|entire|full|rows?|of)\b",
        rf"(?:{_ADD}|create|creating|benefit from|wants?) (?:\w+ ){{0,2}}index|(?:should|must|needs to) be indexed|none of the indexes",
    ),
    Kind.N_PLUS_ONE: (
        r"1 ?\+ ?n|chatty|row[ -]by[ -]row|per[ -](?:row|key|item) (?:\w+ )?(?:quer|lookup|select|round|database|db)\w*",
        rf"{_CALL}~{_EACH} {_ONE}|(?:one|separate|another|extra|additional|new|second) (?:\w+ )?{_CALL}~{_EACH} \w+",
        rf"{_EACH} {_ONE}~(?:another|separate|extra|additional|second|new|its own|one more|a) (?:\w+ )?{_CALL}",
        rf"(?:each|every) {_ONE}~(?:trigger|cause|fire|issue|run|cost|make|get|send)\w*~{_CALL}",
        rf"{_CALL}~(?:in|inside|within) (?:of )?(?:a|the) (?:[\w-]+ )?(?:loop|comprehension)",
        rf"{_EACH} {_ONE}~(?:hits|queries|calls|goes back to) the (?:database|db)",
        rf"(?:loop|comprehension)\w*~(?:issu|run|execut|fir|mak|send|perform)\w*~{_CALL}",
        rf"(?:hits?|quer(?:y|ies|ying)|calls?|goes back to) the (?:database|db)~(?:{_EACH}|repeatedly|again)|(?:many|repeated|n) (?:\w+ )?(?:queries|round[ -]?trips)",
    ),
    Kind.FUNCTION_ON_INDEX: (
        r"(?:non|not|n't|un)[ -]?sargable|sargability|(?:make|makes|made|now) (?:\w+ ){0,3}sargable",
        rf"{_DATE_CALL}≈(?:prevent|defeat|block|stop|disabl|kill|bypass|hid|keep|break|can't|cannot|can not|unable|won't|n't|not|no)\w*≈index\w*",
        rf"{_DATE_CALL}~indexed (?:\w+ )?(?:column|field)|indexed~(?:wrapped|inside|passed)|wrap\w*~in (?:an? )?{_DATE_CALL}",
        r"index\w*≈(?:can't|cannot|can not|won't|n't|not|never) (?:be |being )?used|index\w*~(?:unusable|useless|ignored|unused|bypassed|defeated)",
        r"(?:prevent|defeat|block|stop|disabl|kill|bypass)\w*~index|(?:can't|cannot|can not|unable to) use~index",
        rf"(?:runs?|calls?|calling|appl(?:ies|ying)) (?:an? )?{_DATE_CALL}~(?:on|to|around) (?:the|a) column",
        rf"{_DATE_CALL}~(?:forc|caus)\w*~scan|so (?:that )?~index~(?:can be|is|gets) used",
        r"(?:can't|cannot|won't) (?:take advantage of|benefit from|seek)~index|instead of (?:seeking|using)~index",
    ),
    Kind.CORRELATED_SUBQUERY: (
        r"(?<!non-)correlated|dependent sub-?quer\w+|quadratic",
        rf"(?:sub-?quer(?:y|ies)|sub-?select|(?:inner|nested) (?:query|select))~(?:{_EACH} \w+|again|repeatedly|over and over|re-?(?:run|comput|calculat|evaluat|execut|scan)\w*)",
        rf"re-?(?:comput|calculat|evaluat|execut|scan|run)\w*~{_EACH} \w+|per[ -]row sub-?\w+",
        rf"{_EACH} {_ONE}~(?:sub-?quer\w+|re-?(?:comput|calculat|scan)\w*)",
    ),
    Kind.NOT_IN_NULL: (
        r"not_in≈null\w*|null\w*≈not_in",
        rf"not_in~(?:{_OUGHT}|with|to|into|for|became|becomes)~not_exists|not_exists~(?:instead of|rather than|in place of|replaces)~not_in",
        r"not_in≈(?:unknown|no rows|nothing|empty|trap|pitfall|unsafe)",
    ),
    Kind.FAN_OUT: (
        r"fan(?:s|ned|ning)?[ -]?outs?|fan trap|chasm trap|double[ -]?count\w*|over-?count\w*|row (?:multiplication|explosion)",
        r"join\w*~(?:multipl|duplicat|repeat)\w+≈(?:sum|total|count|aggregat|average|avg)\w*",
        r"(?:sum|total|count|aggregate|average|amount)\w*~(?:inflated|multiplied|overstated)|(?:inflat|overstat)(?:es?|ing)|inflated (?:sum|total|count)\w*",
        r"(?:counted|summed|added) (?:up )?(?:twice|(?:multiple|several|many) times|more than once|once (?:per|for))|pre-?aggregat\w+",
    ),
    Kind.OUTER_JOIN_FILTER: (
        r"(?:left|outer) join≈(?:in)?to an? (?:\w+ )?inner|(?:left|outer) join≈(?:acts?|behaves?|becomes?|degrades?|collapses?|effectively|works?)~inner",
        r"(?:undo|undoes|undoing|negat|nullif|defeat|cancel|break|kill)\w*(?: out)? (?:\w+ ){0,4}(?:left|outer) join|(?:left|outer) join~(?:undone|negated|nullified|defeated|cancell?ed)",
        r"(?:mov|belong)\w*~(?:in|to|into) (?:the )?(?:[\w']+ ){0,2}(?:on(?: clause| condition|(?= ?[,¶\n)]|$))|join condition|left join)",
        r"where≈(?:instead of|rather than|not) (?:in )?(?:the )?(?:[\w']+ )?(?:on|join)(?: clause| condition|(?= ?[,¶\n)]|$))",
        r"where~(?:drop|remov|discard|eliminat|filters? out|throw|exclud)\w*≈(?:left join|outer join|null-extended|unmatched)|left join≈where~(?:drop|remov|discard|eliminat|filters? out|throw|exclud)\w*",
    ),
    Kind.MISSING_DISTINCT: (
        rf"{_NO} (?:\w+ ){{0,2}}(?:count\()?(?:distinct|de-?dup\w*)|distinct(?: \w+){{0,3}} {_GONE}|(?:{_ADD}|{_OUGHT}|use|used|with|to)(?: \w+){{0,2}} (?:count ?\()?distinct",
        r"duplicates|duplicated? (?:\w+ )?(?:rows?|values?|results?|entries|names?)|(?:returns?|produces?|gives?|yields?|lists?) duplicate|de-?duplicat\w+",
        r"(?:appears?|listed|returned|shows? up|repeated|comes? back|counted)~(?:more than once|(?:multiple|several|many) times|twice)",
        r"union all~(?:keeps|instead of|should be|rather than)|(?:instead of|rather than|not) (?:\w+ )?(?:distinct|unique|different) \w+",
        r"(?:should|must) (?:\w+ ){1,2}(?:only )?once|needs (?:a )?distinct",
    ),
    Kind.WRONG_GROUPING: (
        rf"(?:{_BAD}|{_NO}) (?:\w+ )?(?:group(?:ing|ed)?(?: by)?)|group(?:ing|s|ed| by)~(?:{_BAD}|{_GONE}|{_OUGHT}|omits|lacks|leaves out|too coarse)",
        r"group(?:ing|s|ed)? (?:only )?(?:by|on)≈(?:merg|collaps|lump|combin|conflat|same name|share|unique|alone)\w*|group(?:ing|s|ed)? only (?:by|on)|only group(?:s|ed)? by|group(?:ing|s|ed)? by (?:only|just)",
        rf"(?:{_CHANGE}|{_ADD})(?: [\w.]+){{0,4}} group(?:ing| by)|{_OUGHT} (?:also )?(?:be )?group\w*|{_GONE} (?:from|in) (?:the )?group by|(?:not|n't) (?:in|part of) (?:the )?group by|grouping (?:bug|error|mistake|issue|problem)",
    ),
    Kind.WRONG_AGGREGATE: (
        rf"{_BAD} (?:\w+ )?(?:aggregat\w+|function)|aggregat\w+(?: function)? (?:is|was) {_BAD}",
        rf"{_TOTAL}(?:s|med|d|ming)?\b~(?:{_OUGHT}|(?:but|where|when|while|whereas)~(?:asks?|wants?|needs?|requires?|says|calls)|, not)~{_TOTAL}",
        rf"{_CHANGE} (?:\w+ ){{0,2}}{_TOTAL}\b~(?:to|with|for) {_TOTAL}|{_TOTAL}(?:\S*)? (?:->|→|to|became|becomes) {_TOTAL}",
        rf"(?:max\b~{_CONTRAST}~{_LEAST}|min\b~{_CONTRAST}~{_MOST}|{_LEAST}~{_CONTRAST}~max\b|{_MOST}~{_CONTRAST}~min\b)",
        rf"(?:min|max)\b~which (?:gives|returns|picks|finds|is) the (?:{_LEAST}|{_MOST})",
        r"count\(∗\)≈(?:null|even|1|one|unmatched|empty)|(?:min|max)\b~(?:lowest|highest|smallest|largest|earliest|latest)~(?:instead of|rather than|but|not)",
        rf"(?:avg|averaged?|mean)\b~(?:{_OUGHT}|{_CONTRAST})~(?:totals?|added up|sum)\b",
    ),
    Kind.WRONG_BOUNDARY: (
        rf"off[ -]by[ -](?:one|1)|fence-?post|{_BAD} (?:\w+ )?(?:bound(?:ary|aries|s)?|comparison|inequality|operator)",
        rf"(?:boundary|(?:upper|lower) bound|cut-?off|comparison|inequality)~(?:{_BAD}|{_OUGHT}|strict|exclusive|inclusive|excluded|included|bug|error|issue|mistake)",
        rf"{_SIGN}≈(?:{_OUGHT}|->|→|, not|but)≈{_SIGN}|{_CHANGE}~{_SIGN}~(?:to|with|for)~{_SIGN}",
        rf"{_SIGN}≈(?:says|asks for|wants|requires) (?:\S+ )?(?:strictly|at least|at most|or (?:more|fewer|less)|on or (?:after|before))",
        rf"(?:{_OUGHT}|not) (?:be )?(?:inclusive|exclusive|strict)|(?:inclusive|exclusive|strict\w*)~{_OUGHT}|strict (?:inequality|comparison|{_SIGN})",
        r"(?:exclud|includ|miss|drop|skip|omit|leaves? out|lets? in|admit|los)\w*~(?:exactly|boundary|equal to|(?:first|last|start|end|next|following) day|midnight|itself)",
        rf"{_SIGN}≈(?:exactly|precisely|same day|that day)\b|(?:exactly|precisely|strictly)\b≈{_SIGN}|(?:use|needs?) {_SIGN}(?! ?[\w:])",
    ),
    Kind.WRONG_ORDER: (
        rf"{_BAD} (?:\w+ )?(?:order(?:ing)?|sort(?:ing)?|direction)|(?:order by|ordering|sort(?:s|ed|ing)?|ordered|the order(?= is| was)|direction)~(?:{_BAD}|{_GONE}|{_OUGHT})",
        rf"{_NO} (?:[\w']+ ){{0,2}}(?:order by|ordering|sort(?:ed|ing|s)?|ordered|tie-? ?break\w*|desc)|un(?:sorted|ordered)|tie-? ?break\w*~(?:{_GONE}|{_BAD})",
        r"descending≈\|≈asc(?:ending)?|ascending≈\|≈desc(?:ending)?",
        r"(?:asc|ascending|desc|descending)\b≈(?:instead|rather|should|must|but|, not|whereas|while|when|->|→|to (?:asc|desc))|(?:order by|sort(?:s|ed)?|orders by)~(?:but|whereas|although|though|yet)~(?:first|asks?|wants?|requires?|says)",
        rf"(?:{_CHANGE}|{_ADD})(?: [\w.]+){{0,3}} (?:order by|ordering|sort|desc|asc|tie-? ?break\w*)|{_OUGHT} (?:be )?(?:sort\w*|ordered|order by|desc\w*|asc\w*)|(?:ordering|sort(?:ing)?(?: order)?) (?:bug|error|mistake|issue|problem)",
        r"ties\b~broken~(?:but|where|whereas|instead)|first, (?:but|whereas)~first",
    ),
    Kind.WINDOW_FRAME: (
        rf"(?:frame|window|partition\w*)\b≈(?:{_BAD}|{_GONE}|{_OUGHT}|too (?:many|wide|few|large|narrow)|lacks|has no|includes|covers|spans|looks ahead|extends|reaches)",
        rf"(?:{_BAD}|{_NO}|{_ADD}|{_CHANGE}|default) (?:\w+ ){{0,2}}(?:frame|window|partition\w*)|unpartitioned",
        rf"(?:preceding|following|current row)≈(?:{_OUGHT}|but|, not)≈(?:preceding|current row|rows|two|three)|(?:\d|unbounded) following",
    ),
    Kind.MISSING_FILTER: (
        rf"{_NO} (?!join|on\b|outer)(?:(?!join)[^\s¶]+ ){{0,5}}(?:{_TEST}|(?:where|having)(?: clause|(?= ?[,¶\n)]|$)))",
        rf"(?<!join )(?<!on )(?:{_TEST}|(?:where|having) clause)~(?:{_GONE}|ignored|unused)",
        r"(?:not|n't|never|fails? to|forgets? to|forgot to|nothing) (?:\w+ )?(?:filter|restrict|exclud|check|limit(?:s|ed)? (?:\w+ ){0,2}to)\w*|unfiltered",
        rf"(?:upper|lower) (?:bound|limit)~{_GONE}|{_NO} (?:an? |the )?(?:upper|lower) (?:bound|limit)",
        r"(?:never|not|n't) (?:appl(?:y|ies)|uses?|tests?) (?:the )?:\w+",
        r"needs (?:an? )?(?:where|having)|ignores the (?:\w+ ){1,2}(?:altogether|entirely|completely|parameter|argument)",
        rf"(?:add(?:ed|ing)?|restored?|put back) (?!join|on\b)(?:(?!join)[^\s¶]+ ){{0,5}}(?:{_TEST}|where|having)|regardless of|:\w+≈(?:never used|not used|unused|ignored)|ignores (?:the )?:\w+",
        r"never (?:\w+ )?(?:looks at|compared|referenced)|(?:does not|doesn't) look at|nothing refers to|(?:appears|used) nowhere|(?:not|n't) (?:appear|used|referenced) anywhere",
    ),
}

HINTS = {
    Kind.SELECT_STAR: r"(?<!count\()∗|projection|columns|fields|(?:every|each) (?:column|field)|select list|everything",
    Kind.SQL_INJECTION: r"\{\w+\}|unsafe|interpolat\w+|concatenat\w+|templat\w+|formatt\w+|format placeholder|past(?:ed|es|ing)|splic\w+|bind|bound param\w+|parameteri[sz]\w+|hostile|quot(?:e|es|ing)|apostrophe|placeholder|as (?:a )?(?:parameter|literal|text)|substitut\w+|embedd?\w*|inlin\w+|hard-?coded|security|abus\w+|exploit\w*|craft\w+|escap\w+|(?:raw|literal|as) text|text(?:ual)? replace\w+|user[ -](?:input|supplied|controlled)|(?:reaches|in|inside) the (?:sql|string)|into the (?:sql|string|text|query)",
    Kind.CARTESIAN_PRODUCT: rf"comma|{_JOIN_TEST}|(?:no|not|n't|never|nothing|without)(?: \S+){{0,3}} (?:join|link|relat|connect|match|tie)\w*|un(?:joined|related|linked|connected|constrained)|\w\.\w*id = \w+\.\w*id|pair\w+|cross\w*|(?:no|without an?|without any) (?:condition|predicate|on)|combinations?|×|(?:once )?(?:for|with|to|against|by) (?:every|each|all)|join \w+(?: as)?(?: \w+)? on",
    Kind.FUNCTION_ON_INDEX: rf"index\w*|scan\w*|planner|seek\w*|(?:can't|cannot|won't|not) use \w+_\w+|slow\w*|(?:comput|evaluat)\w+ (?:for|on) (?:each|every)|half-open|(?:plain|date|simple) range|wrap\w*|{_DATE_CALL}~(?:every|each) row",
    Kind.CORRELATED_SUBQUERY: r"sub-?(?:quer|select)\w*~(?:each|every|per|slow|once)|inner (?:query|select)|o\(n",
    Kind.NOT_IN_NULL: r"not_in|null trap|three-valued|not_exists≈null\w*|null\w*≈not_exists",
    Kind.FAN_OUT: r"multipl(?:ie[sd]|y|ying)|one-to-many|inflat\w+|once (?:per|for)|repeat\w*|duplicat\w+",
    Kind.OUTER_JOIN_FILTER: r"(?:left|outer|inner) join|on clause|(?:vanish|disappear|drop|lost|remov|discard)\w*≈where|where≈(?:vanish|disappear|drop|lost|los[ei]|remov|discard|exclud|filtered out|left out)\w*",
    Kind.MISSING_DISTINCT: r"distinct|duplicat\w+|repeat\w*|once (?:per|for)|(?:several|multiple|many) times|twice|unique|different|more than once|(?:only|just) once",
    Kind.WRONG_GROUPING: r"group(?:s|ed|ing)?|collaps\w+|lump\w+|merg\w+|(?:one|single)(?: \w+)? row",
    Kind.WRONG_AGGREGATE: rf"(?:avg|sum|min|max|count)\b≈(?:avg|sum|min|max|mean|average|total|{_LEAST}|{_MOST})|(?:{_LEAST}|{_MOST}|total)≈(?:avg|min|max)|aggregate(?: function)?(?=$|[\n¶:])|(?:avg|sum|min|max|count|average[ds]?|mean)\b≈(?:{_OUGHT}|{_CONTRAST}|not|wrong|wants?|asks?|needs?|when)|(?:{_OUGHT}|use|uses|needs?|wants?|with|to)(?: \w+){{0,2}} (?:avg|sum|min|max|mean)",
    Kind.WRONG_BOUNDARY: rf"boundar\w+|threshold|comparison|inclusive|exclusive|strict\w*|exactly|precisely|equals?|of (?:zero|0)|(?:in|ex)clud\w+ the (?:\w+ )?(?:day|date|moment|limit)|same day|{_SIGN}",
    Kind.WRONG_ORDER: r"order by|ordering|ordered|sort\w*|desc|asc|(?:de|a)scending|ties?|tie-?break\w*|comes? (?:first|last)|(?:any|arbitrary|random|no particular|reverse) order|non-?deterministic|(?:\w+est|most \w+)(?: \w+)? first",
    Kind.WINDOW_FRAME: r"window|frame|partition\w*|preceding|current row|cumulative|(?:unbounded|\d) following|running (?:total|sum)|restart\w*|over (?:clause|\()",
    Kind.MISSING_FILTER: rf"ignor\w+|forg[eo]t\w*|regardless|whatever|whoever|(?:from|for|of) (?:all|any|every)|(?:all|any|every) \w+ (?:is|are|comes?)|{_TEST}|{_GONE}|nowhere|anywhere|(?:be|to) add\w*|(?:add|need|requir|restor|lack)\w* (?:\S+ ){{1,2}}(?:[=<>]|is\b|in\b)|(?:returns?|includes?|counts?|lists?|keeps?) (?:all|any|every)|open-ended|no (?:comparison|test)|never \w+s|not only|(?:no|not|n't|nothing|without)\b~:[a-z]\w+|:[a-z]\w+~(?:no|not|n't)|only~should|(?:upper|lower) bound|unused|filter\w+|restrict\w*|(?:no|needs|never|nothing)(?: \S+){{0,3}} (?:[=<>]|is null)|still (?:returned|included|listed|count\w*)|not just|(?:never|not|n't) (?:\w+ )?(?:consider|appl|enforc|test|us|look|requir|refer|mention|limit|narrow|compar|implement|honou?r|respect)\w*|(?:be|are|is|n't) (?:\w+ )?(?:excluded|included)|is_not_null|slips? (?:through|in)|as well",
}
"""Words that point to a flaw, but are too loose to claim it on their own."""

REASSURANCES = {
    Kind.SELECT_STAR: r"explicit\w*|(?:columns|fields) are (?:all )?(?:named|listed|used)|(?:names|lists) (?:its|the) columns",
    Kind.SQL_INJECTION: r"(?:is|are) (?:\w+ )?(?:bound|parameteri[sz]ed)|only (?:\w+ ){1,2}(?:constants?|the log)|(?:is|are) (?:\w+ ){0,2}constants?|uses (?:\w+ )?(?:placeholders|parameters)",
    Kind.CARTESIAN_PRODUCT: r"(?:has|have) (?:an? |its |their )?(?:proper |valid )?(?:on|join condition|condition)s?|(?:properly|correctly) joined|joined (?:properly|correctly)",
    Kind.MISSING_INDEX: r"(?:is|are) (?:\w+ )?(?:indexed|covered|served)|\w+_\w+ (?:covers|serves|supports)|there is an index|has an index",
    Kind.N_PLUS_ONE: r"(?:is|are) batched|(?:one|single) (?:batch\w*|bulk)|in[ -]memory|(?:from|in) a dict\w*|only two (?:queries|statements)",
}
"""What one says of code that is free of a flaw."""
