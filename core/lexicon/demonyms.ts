/** "French" stands for France, but Wikidata keeps that as a statement, where no search for names finds it. */
import { nameKey, wordsOf } from '../text/words.ts';

const TABLE = `
Afghanistan: Afghan | Africa: African | Albania: Albanian | Algeria: Algerian | Andorra: Andorran | Angola: Angolan
Antarctica: Antarctic | Argentina: Argentine, Argentinian, Argentinean | Armenia: Armenian | Asia: Asian
Australia: Australian, Aussie | Austria: Austrian | Azerbaijan: Azerbaijani, Azeri | Bahamas: Bahamian
Bahrain: Bahraini | Bangladesh: Bangladeshi | Barbados: Barbadian | Bavaria: Bavarian | Belarus: Belarusian
Belgium: Belgian | Belize: Belizean | Benin: Beninese | Bhutan: Bhutanese | Bolivia: Bolivian
Bosnia and Herzegovina: Bosnian | Botswana: Botswanan | Brazil: Brazilian | Brunei: Bruneian | Bulgaria: Bulgarian
Burkina Faso: Burkinabe | Burundi: Burundian | California: Californian | Cambodia: Cambodian | Cameroon: Cameroonian
Canada: Canadian | Cape Verde: Cape Verdean | Catalonia: Catalan | Chad: Chadian | Chile: Chilean | China: Chinese
Colombia: Colombian | Costa Rica: Costa Rican | Croatia: Croatian, Croat | Cuba: Cuban | Cyprus: Cypriot
Czech Republic: Czech | Democratic Republic of the Congo: Congolese | Denmark: Danish, Dane | Djibouti: Djiboutian
Dominican Republic: Dominican | Ecuador: Ecuadorian | Egypt: Egyptian | El Salvador: Salvadoran | England: English
Eritrea: Eritrean | Estonia: Estonian | Eswatini: Swazi | Ethiopia: Ethiopian | Europe: European | Fiji: Fijian
Finland: Finnish, Finn | France: French, Frenchman, Frenchmen | Gabon: Gabonese | Gambia: Gambian | Georgia: Georgian
Germany: German | Ghana: Ghanaian | Greece: Greek | Guatemala: Guatemalan | Guinea: Guinean | Guyana: Guyanese
Haiti: Haitian | Hawaii: Hawaiian | Honduras: Honduran | Hungary: Hungarian | Iceland: Icelandic, Icelander
India: Indian | Indonesia: Indonesian | Iran: Iranian | Iraq: Iraqi | Ireland: Irish | Israel: Israeli | Italy: Italian
Ivory Coast: Ivorian | Jamaica: Jamaican | Japan: Japanese | Jordan: Jordanian | Kazakhstan: Kazakh, Kazakhstani
Kenya: Kenyan | Kosovo: Kosovar | Kuwait: Kuwaiti | Kyrgyzstan: Kyrgyz | Laos: Laotian | Latvia: Latvian
Lebanon: Lebanese | Liberia: Liberian | Libya: Libyan | Lithuania: Lithuanian | Luxembourg: Luxembourgish
Madagascar: Malagasy | Malawi: Malawian | Malaysia: Malaysian | Maldives: Maldivian | Mali: Malian | Malta: Maltese
Mauritania: Mauritanian | Mauritius: Mauritian | Mexico: Mexican | Moldova: Moldovan | Monaco: Monegasque
Mongolia: Mongolian | Montenegro: Montenegrin | Morocco: Moroccan | Mozambique: Mozambican | Myanmar: Burmese
Namibia: Namibian | Nepal: Nepali, Nepalese | Netherlands: Dutch | New Zealand: New Zealander | Nicaragua: Nicaraguan
Niger: Nigerien | Nigeria: Nigerian | North America: North American | North Korea: North Korean
North Macedonia: Macedonian | Norway: Norwegian | Oceania: Oceanian | Oman: Omani | Pakistan: Pakistani
Palestine: Palestinian | Panama: Panamanian | Papua New Guinea: Papua New Guinean | Paraguay: Paraguayan
Paris: Parisian | Peru: Peruvian | Philippines: Filipino, Philippine | Poland: Polish | Portugal: Portuguese
Puerto Rico: Puerto Rican | Qatar: Qatari | Romania: Romanian | Russia: Russian | Rwanda: Rwandan | Samoa: Samoan
Saudi Arabia: Saudi, Saudi Arabian | Scotland: Scottish, Scot | Senegal: Senegalese | Serbia: Serbian, Serb
Sierra Leone: Sierra Leonean | Singapore: Singaporean | Slovakia: Slovak | Slovenia: Slovenian, Slovene
Somalia: Somali | South Africa: South African | South America: South American | South Korea: South Korean, Korean
South Sudan: South Sudanese | Soviet Union: Soviet | Spain: Spanish, Spaniard | Sri Lanka: Sri Lankan | Sudan: Sudanese
Suriname: Surinamese | Sweden: Swedish, Swede | Switzerland: Swiss | Syria: Syrian | Taiwan: Taiwanese
Tajikistan: Tajik | Tanzania: Tanzanian | Texas: Texan | Thailand: Thai | Togo: Togolese | Tonga: Tongan
Trinidad and Tobago: Trinidadian | Tunisia: Tunisian | Turkey: Turkish, Turk | Turkmenistan: Turkmen | Uganda: Ugandan
Ukraine: Ukrainian | United Arab Emirates: Emirati | United Kingdom: British, Brit | United States: American
Uruguay: Uruguayan | Uzbekistan: Uzbek | Venezuela: Venezuelan | Vietnam: Vietnamese | Wales: Welsh | Yemen: Yemeni
Yugoslavia: Yugoslav | Zambia: Zambian | Zimbabwe: Zimbabwean`;

const keyOf = (name: string): string => nameKey(wordsOf(name));

const ROWS = TABLE.trim()
  .split(/ \| |\n/)
  .map((row) => row.split(/[:,] /) as [place: string, ...demonyms: string[]]);
const PLACES = new Map(ROWS.flatMap(([place, ...demonyms]) => demonyms.map((each) => [keyOf(each), place])));
const DEMONYMS = new Map(ROWS.map(([place, ...demonyms]) => [place, demonyms]));

export const placeOfDemonym = (mention: string): string | undefined => PLACES.get(keyOf(mention));

/** For an entity that has these names. */
export const demonymsOf = (names: string[]): string[] => names.flatMap((name) => DEMONYMS.get(name) ?? []);
