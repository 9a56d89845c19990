"""What news calls each country and its people, in lower case and without accents or punctuation.

A few capitals are here because they stand for their governments. ISO 3166 reserves "EU" for the
European Union. "Korea" and "Congo" are left out: each could be either of two countries.
"""


def _by_code(entries: str) -> dict[str, str]:
    return {entry.strip()[:2]: entry.strip()[3:] for entry in entries.split(";")}


_ENTRIES = """
AD andorra; AE united arab emirates, uae, u a e, emirates, emirati, emiratis, abu dhabi;
AF afghanistan, afghan, afghans; AG antigua and barbuda; AL albania, albanian; AM armenia, armenian;
AO angola, angolan; AR argentina, argentine, argentinian, argentinean; AS american samoa;
AT austria, austrian; AU australia, australian, australians; AW aruba; AZ azerbaijan, azerbaijani,
azeri; BA bosnia and herzegovina, bosnia, bosnian; BB barbados; BD bangladesh, bangladeshi;
BE belgium, belgian; BF burkina faso; BG bulgaria, bulgarian; BH bahrain, bahraini; BI burundi;
BJ benin; BM bermuda; BN brunei darussalam, brunei, bruneian; BO bolivia, bolivian; BR brazil,
brazilian, brazilians; BS bahamas; BT bhutan; BW botswana; BY belarus, belarusian, belarussian;
BZ belize; CA canada, canadian, canadians, ottawa; CD democratic republic of congo,
democratic republic of the congo, dr congo, drc, zaire; CF central african republic;
CG republic of congo, republic of the congo, congo republic, congo brazzaville; CH switzerland,
swiss; CI cote d ivoire, ivory coast, ivorian; CL chile, chilean; CM cameroon, cameroonian;
CN china, chinese, prc, sino, beijing; CO colombia, colombian; CR costa rica; CU cuba, cuban;
CV cabo verde, cape verde; CW curacao; CY cyprus, cypriot; CZ czechia, czech republic, czech;
DE germany, german, germans, west germany, west german; DJ djibouti; DK denmark, danish;
DM dominica; DO dominican republic; DZ algeria, algerian; EC ecuador, ecuadorian, ecuadorean;
EE estonia, estonian; EG egypt, egyptian, egyptians; EH western sahara; ER eritrea, eritrean;
ES spain, spanish; ET ethiopia, ethiopian; EU european union, eu, e u; FI finland, finnish; FJ fiji;
FK falkland islands, falklands; FM micronesia; FO faroe islands; FR france, french; GA gabon,
gabonese; GB united kingdom, uk, u k, britain, great britain, british, britons, england, scotland,
scottish, northern ireland; GD grenada; GE georgia, georgian; GF french guiana; GH ghana, ghanaian;
GI gibraltar; GL greenland; GM gambia; GN guinea; GP guadeloupe; GQ equatorial guinea; GR greece,
greek, greeks; GT guatemala, guatemalan; GU guam; GW guinea bissau; GY guyana, guyanese;
HK hong kong; HN honduras, honduran; HR croatia, croatian; HT haiti, haitian; HU hungary, hungarian;
ID indonesia, indonesian; IE ireland, irish; IL israel, israeli, israelis; IN india, indian,
indians, new delhi; IQ iraq, iraqi, iraqis, baghdad; IR iran, iranian, iranians, tehran, teheran;
IS iceland, icelandic; IT italy, italian, italians; JM jamaica, jamaican; JO jordan, jordanian;
JP japan, japanese; KE kenya, kenyan; KG kyrgyzstan, kyrgyz; KH cambodia, cambodian; KI kiribati;
KM comoros; KN saint kitts and nevis; KP north korea, north korean, north koreans, dprk, pyongyang;
KR south korea, south korean, south koreans, republic of korea, s korea, s korean, seoul; KW kuwait,
kuwaiti, kuwaitis; KY cayman islands; KZ kazakhstan, kazakh, kazakhstani; LA laos; LB lebanon,
lebanese; LC saint lucia; LI liechtenstein; LK sri lanka, sri lankan; LR liberia, liberian;
LS lesotho; LT lithuania, lithuanian; LU luxembourg; LV latvia, latvian; LY libya, libyan, libyans;
MA morocco, moroccan; MC monaco; MD moldova, moldovan; ME montenegro; MG madagascar;
MH marshall islands; MK north macedonia, macedonia; ML mali, malian; MM myanmar, burma, burmese;
MN mongolia, mongolian; MO macao, macau; MQ martinique; MR mauritania, mauritanian; MT malta,
maltese; MU mauritius; MV maldives; MW malawi; MX mexico, mexican, mexicans; MY malaysia, malaysian;
MZ mozambique, mozambican; NA namibia, namibian; NC new caledonia; NE niger, nigerien; NG nigeria,
nigerian, nigerians; NI nicaragua, nicaraguan; NL netherlands, dutch, holland; NO norway, norwegian,
norwegians; NP nepal, nepalese; NR nauru; NZ new zealand; OM oman, omani; PA panama, panamanian;
PE peru, peruvian; PF french polynesia; PG papua new guinea, png; PH philippines, philippine,
filipino; PK pakistan, pakistani; PL poland, polish; PR puerto rico; PS palestine, palestinian,
palestinians; PT portugal, portuguese; PW palau; PY paraguay, paraguayan; QA qatar, qatari, qataris;
RO romania, romanian; RS serbia, serbian; RU russian federation, russia, russian, russians, moscow;
RW rwanda; SA saudi arabia, saudi, saudis, saudi arabian, ksa, riyadh; SB solomon islands;
SC seychelles; SD sudan, sudanese; SE sweden, swedish; SG singapore, singaporean; SI slovenia,
slovenian; SK slovakia, slovak; SL sierra leone; SM san marino; SN senegal, senegalese; SO somalia,
somali; SR suriname, surinamese; SS south sudan, south sudanese; ST sao tome and principe;
SV el salvador; SY syria, syrian, syrians, damascus; SZ eswatini, swaziland;
TC turks and caicos islands; TD chad, chadian; TG togo; TH thailand, thai; TJ tajikistan, tajik;
TL timor leste, east timor; TM turkmenistan, turkmen; TN tunisia, tunisian; TO tonga; TR turkiye,
turkey, turkish, ankara; TT trinidad and tobago, trinidad; TV tuvalu; TW taiwan, taiwanese;
TZ tanzania, tanzanian; UA ukraine, ukrainian, ukrainians, kyiv, kiev; UG uganda, ugandan;
US united states, us, u s, usa, u s a, united states of america, america, american, americans,
washington; UY uruguay, uruguayan; UZ uzbekistan, uzbek; VA vatican;
VC saint vincent and the grenadines; VE venezuela, venezuelan, venezuelans, caracas;
VG british virgin islands; VI u s virgin islands, us virgin islands; VN vietnam, viet nam,
vietnamese; VU vanuatu; WS samoa; YE yemen, yemeni, yemenis; ZA south africa, south african;
ZM zambia, zambian; ZW zimbabwe, zimbabwean
"""
COUNTRY_NAMES = _by_code(_ENTRIES)

NOT_COUNTRIES = (
    "north america, north american, south america, south american, latin america, latin american, "
    "central america, central american, new mexico, gulf of mexico, gulf of america, gulf of oman, "
    "gulf of guinea, gulf of thailand, sea of japan, south china sea, east china sea, "
    "indian ocean, niger delta, british columbia, new england, new guinea"
)

# States, provinces, basins and capitals that news names with no word of their country. The cities
# from which agencies report on other countries, such as London, are left out.
_REGIONS = """
AE fujairah; AR vaca muerta, neuquen, buenos aires; AU queensland, new south wales, tasmania,
pilbara, canberra; BD dhaka; BR minas gerais, mato grosso, parana, sao paulo, brasilia,
rio de janeiro; CA alberta, albertan, saskatchewan, british columbia, manitoba, ontario, quebec,
newfoundland, fort mcmurray; CD katanga, kinshasa, kivu; CL atacama; CN shandong, shanxi, xinjiang,
yunnan, sichuan, hebei, guangdong, inner mongolia, jiangsu, jiangxi, zhejiang, liaoning, henan,
fujian; ES andalusia; GH accra; ID sumatra, kalimantan, sulawesi, jakarta; IN gujarat, maharashtra,
uttar pradesh, madhya pradesh, rajasthan, karnataka, odisha, jharkhand, tamil nadu, delhi; IQ basra,
kirkuk, kurdistan; IR khuzestan; KZ astana; MY sarawak, sabah; NG niger delta, bayelsa,
lagos, abuja; NL groningen; PK islamabad, karachi, sindh; RU siberia, siberian, sakhalin,
yamal peninsula, krasnodar, bryansk, tatarstan, bashkortostan; US alabama, alaska, alaskan, arizona,
arkansas, california, colorado, florida, idaho, illinois, indiana, iowa, kansas, kentucky,
louisiana, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada, new jersey,
new mexico, north carolina, north dakota, ohio, oklahoma, oregon, pennsylvania, south dakota,
tennessee, texas, utah, virginia, wisconsin, wyoming, permian, bakken, eagle ford, marcellus,
haynesville
"""
REGIONS = _by_code(_REGIONS)
# Fields, ports and towns, which are also the names of facilities.
_SITES = """
AE ruwais; AR rosario; CI abidjan; CL escondida; CN tangshan; IR kharg, south pars; KE mombasa;
KZ tengiz, kashagan; LY sharara, es sider, ras lanuf, zawiya, benghazi; NG trans niger,
port harcourt; RU novorossiysk, primorsk, ust luga, tuapse, ryazan, volgograd, samara, saratov,
orenburg; SA abqaiq, ras tanura, yanbu, jeddah; UA odesa, chornomorsk, mykolaiv; US cushing
"""
SITES = _by_code(_SITES)
